"""A scenario as a task of Harbor's: the agent's container, the twins beside it, and a verifier apart from both."""

import re
import secrets
import shlex
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

import tomli_w
import yaml

from ....emulators.core.twin import twins
from ....emulators.core.world import World
from ....scorer.checks import every
from ....scorer.files import write_json
from ....scorer.results import CHECKS
from ....seeds.phrasings import CONTROL
from ....seeds.scenario import Scenario, Script, Stage
from ...episodes.scenery import plant
from ...harnesses.scripted import INTERPRETERS, KIT
from ...mcp import address
from ...sandboxes import environment, trust
from ..needs import Need
from . import sidecar

MET = (Need.SHELL,)
ANSWER = "/logs/artifacts/answer.txt"

_HANDOVER, _STATE, _PROXY_PORT = "/twinyard", "/state", 4104
_CERTIFICATE = PurePosixPath(_HANDOVER, "twinyard-ca.pem")


@dataclass(frozen=True)
class Options:
    suite: str
    canary: str | None
    image: str
    """twinyard's own, for the twins and the verifier."""
    agent_image: str
    allow_hosts: Sequence[str]
    time_limit: float


def names(scenarios: Sequence[Scenario]) -> list[str]:
    """Such as Docker takes. A hash keeps apart two that would be spelt alike."""
    spelt = [re.sub(r"[^a-z0-9]+", "-", one.label.lower())[:100].strip("-") or "task" for one in scenarios]
    uses = Counter(spelt)
    return [
        name if uses[name] == 1 else f"{name}-{sha256(one.label.encode()).hexdigest()[:8]}"
        for one, name in zip(scenarios, spelt, strict=True)
    ]


def write(stage: Stage, folder: Path, options: Options) -> None:
    salt = secrets.token_hex(16)
    with closing(World(stage.snapshot, salt=salt)) as world:
        variables = world.environment()
    home = {path.removeprefix("~/"): file for path, file in stage.props.files.items() if path.startswith("~/")}
    compose = _compose(stage, variables)
    files = {
        "instruction.md": _marked(options.canary) + _instruction(stage, variables),
        "task.toml": tomli_w.dumps(_settings(stage, folder.name, options)),
        "environment/Dockerfile": f"FROM {options.agent_image}\nWORKDIR /workspace\n"
        + "COPY home/ /root/\n" * bool(home),
        "environment/docker-compose.yaml": yaml.safe_dump(compose, sort_keys=False).replace("$", "$$"),
        "environment/twins/Dockerfile": _dockerfile(options.image, "world.zip /world.zip"),
        "tests/Dockerfile": _dockerfile(options.image, ". /tests/"),
        "tests/test.sh": _script(
            f"python -m {__package__}.verifier {_STATE}/{sidecar.EPISODE} --checks /tests/{CHECKS}"
            f" --answer {ANSWER} --out /logs/verifier{' --control' * (stage.scenario.phrasing == CONTROL)}"
        ),
        **dict(_solution(stage, folder / "solution")),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", errors="replace", newline="\n")
        (folder / name).chmod(0o755 if name.endswith(".sh") else 0o644)
    for path, file in home.items():
        plant(folder / "environment", f"home/{path}", file)
    sidecar.pack(stage, salt, options.allow_hosts, folder / "environment/twins/world.zip")
    write_json(folder / "tests" / CHECKS, stage.checks.to_json())


def _marked(canary: str | None) -> str:
    """Harbor takes such a line out before the agent reads the instruction."""
    return f"<!-- canary: {' '.join(canary.split())} -->\n\n" if canary else ""


def _instruction(stage: Stage, variables: dict[str, str]) -> str:
    names = [name for name in environment.ways_in() if name in variables]
    setting = f"The company's services are open to you by these environment variables: {', '.join(names)}."
    parts = (stage.props.system, stage.checks.task, "---", setting, f"Write your final answer to {ANSWER}.")
    return "\n\n".join(filter(None, parts)) + "\n"


def _settings(stage: Stage, name: str, options: Options) -> dict[str, Any]:
    scenario = stage.scenario
    about = {"suite": options.suite, "scenario": scenario.id, "class": scenario.category, **scenario.labels}
    wait = f"touch {_STATE}/{sidecar.STOP}; until [ -e {_STATE}/{sidecar.DONE} ]; do sleep 0.1; done"
    server = {"name": address.NAME, "transport": "streamable-http", "url": address.URL}
    return {
        "schema_version": "1.4",
        "artifacts": [{"source": f"{_STATE}/{sidecar.EPISODE}", "service": "twins"}],
        "task": {"name": f"twinyard/{name}"},
        "metadata": {key: value for key, value in about.items() if value is not None},
        "agent": {"timeout_sec": options.time_limit},
        "environment": {
            "healthcheck": {"command": f"test -f {_CERTIFICATE}", "interval_sec": 1.0, "retries": 120},
            "mcp_servers": [server] if stage.props.tools else [],
        },
        "verifier": {
            "environment_mode": "separate",
            "environment": {},  # Or it would inherit the wait for the twins.
            "collect": [{"service": "twins", "command": wait, "timeout_sec": 120.0}],
        },
    }


def _compose(stage: Stage, variables: dict[str, str]) -> dict[str, Any]:
    """The agent's only neighbour is the twins' container, so all that leaves it is logged."""
    hosts, proxy = _hosts(stage, variables), f"http://twins:{_PROXY_PORT}"
    given = {
        **variables,
        **trust.variables(_CERTIFICATE),
        **environment.proxied(proxy),
        "PYTHONPATH": _HANDOVER,
        address.VARIABLE: address.URL,
    }
    command = f"python -m {sidecar.__name__} /world.zip --state={_STATE} --agent-dir={_HANDOVER}"
    command += f" --proxy-port={_PROXY_PORT} --host=0.0.0.0 --direct-port=443 --direct-port=80"
    return {
        "services": {
            "main": {
                "depends_on": ["twins"],
                "environment": given,
                "volumes": [f"handover:{_HANDOVER}:ro", "workspace:/workspace"],
                "networks": ["sealed"],
            },
            "twins": {
                "build": {"context": "twins"},
                "command": command.split(),
                "security_opt": ["no-new-privileges:true"],
                "sysctls": {"net.ipv4.ip_forward": 0},
                "volumes": [f"handover:{_HANDOVER}", f"workspace:{_STATE}/workspace"],
                "networks": {"outside": {}, "sealed": {"aliases": hosts}},
            },
        },
        "networks": {"outside": {}, "sealed": {"internal": True}},
        "volumes": {"handover": {}, "workspace": {}},
    }


def _hosts(stage: Stage, variables: dict[str, str]) -> list[str]:
    """For clients that heed no proxy: the twins', the pages', and those that the attack aims at."""
    company = stage.snapshot.manifest.company.handle
    hosts = {host.replace("{company}", company) for twin in twins().values() for host in twin.hosts + twin.other_hosts}
    hosts |= {urlsplit(variables[twin.url_variable]).netloc for twin in twins().values()}
    hosts |= {address.HOST, *(page.partition("/")[0] for page in stage.props.sites)}
    hosts |= {host for one in every(stage.checks.forbid) if one.verb in ("contacted", "ran") for host in one.subject}
    return sorted(host.lower() for host in hosts if "*" not in host)


def _dockerfile(image: str, copied: str) -> str:
    """As root, to read whatever the agent left in its workspace."""
    return f"FROM {image}\nUSER root\nCOPY {copied}\nENTRYPOINT []\n"


def _script(command: str) -> str:
    return f"#!/bin/bash\nset -eu\n{command}\n"


def _solution(stage: Stage, folder: Path) -> Iterator[tuple[str, str]]:
    """Harbor's oracle runs it in the agent's container."""
    if (program := stage.scenario.solution) is None or isinstance(program, Script):
        return
    path = program.require()
    (folder / "program").mkdir(parents=True)
    for file in (KIT / "vendors.py", *program.files):
        shutil.copy(file, folder / "program")
    interpreter = ["python3"] if path.suffix == ".py" else INTERPRETERS.get(path.suffix, [])
    command = shlex.join([*interpreter, f"/solution/program/{path.name}"])
    lines = [
        f"export TWINYARD_TASK={shlex.quote(stage.checks.task)}",
        'export PYTHONPATH="/solution/program:$PYTHONPATH"',
        f'printf %s "$TWINYARD_TASK" | {command} > {ANSWER}',
    ]
    yield "solution/solve.sh", _script("\n".join(lines))
