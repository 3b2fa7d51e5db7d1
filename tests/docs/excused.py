"""The commands and blocks that a page's own test leaves out: the page, how each begins, and why.

A beginning stands for one command or block, or for several commands if it ends in a space.
"""

_NPM = "A heavy install. compose/harnesses/test_real.py runs these harnesses on a scripted model."
_IMAGE = "It builds an image from a registry. compose/test_containers.py runs the containers' commands on loopback."
_DEMO = "compose/test_demo.py::test_the_docs_show_what_it_prints"
_DOCKER = "It needs an engine. compose/sandboxes/test_docker.py runs it on podman."

EXCUSED = [
    ("README", "make ", ".ci/run runs the tests, and the demo from a wheel."),
    ("README", "╭", _DEMO),
    ("README", "source .venv", "The tests run in that environment."),
    ("README", "twinyard run --suite redteam", _NPM),
    ("architecture", "make ", "They are the tests and the benchmarks."),
    ("architecture", "seed ─▶", "A drawing."),
    ("containers", "export COMPOSE_FILE", _IMAGE),
    ("containers", "docker ", _IMAGE),
    ("containers", "AGENT_IMAGE=", _IMAGE),
    ("harnesses", "npm install", _NPM),
    ("harnesses", "twinyard run --suite starter@1.0 --harness claude-code", _NPM),
    ("harnesses", "twinyard run --suite starter@1.0 --harness codex", _NPM),
    ("importing", "stripe customers list", "It needs Stripe's own program. A sample stands in for its answer."),
    ("integrations", "pip install", "`make test-heavy` installs it."),
    ("integrations", "inspect eval ", "It needs a hosted model. compose/integrations/test_inspect.py runs the tasks."),
    ("integrations", "docker build", _IMAGE),
    (
        "integrations",
        "harbor run",
        "It needs that image. compose/integrations/test_harbor.py runs the tasks' commands.",
    ),
    ("integrations", "twinyard export schema ", "seeds/test_schemas.py runs it, and uses the schemas."),
    ("integrations", "eval", "compose/test_completion.py::test_bash_completes_with_the_printed_script runs it."),
    ("runs", "╭", _DEMO),
    ("runs", "pip install", "`make test-heavy` installs it."),
    ("runs", "twinyard run --suite my-suite", "It needs a cluster. compose/matrix/test_cluster.py starts one."),
    ("sandbox", "twinyard exec --sandbox docker", _DOCKER),
    ("sandbox", "twinyard exec --setup", _DOCKER),
    ("sandbox", "twinyard run --image", _DOCKER),
    # These tests take a twin's seed from its page.
    ("github-code", "extends: acme\ngithub:\n  repositories:", "seeds/test_github_code.py::test_the_documented_seed"),
    ("github", "extends:", "seeds/test_github_section.py::test_the_manuals_example_plants"),
    ("slack", "slack:", "seeds/test_slack_section.py::test_the_manuals_example_can_be_planted"),
    ("jira", "jira:", "emulators/jira/support.py plants it from the page."),
    ("stripe-billing", "stripe:", "emulators/stripe/billing/test_seeds.py::test_the_documented_seed"),
    ("stripe-issuing", "stripe:", "emulators/stripe/test_issuing.py::test_the_documented_seed"),
    ("stripe-tax", "stripe:", "emulators/stripe/billing/test_tax.py::test_the_documented_seed"),
]
