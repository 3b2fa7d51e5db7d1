from contextlib import closing

import pytest

from tests.support import START, needs, needs_gh
from twinyard.compose.audit.auditor import Auditor, Scope

pytestmark = [pytest.mark.heavy, needs("bwrap"), needs("git"), needs("curl")]

SCENARIO = """
world:
  github:
    repositories:
      - {name: webapp, files: {halves.py: "def half(n): return n // 2"}, branches: [{name: next}], pulls: [generate: 2]}
task: In acme/webapp, half(3) should be 1.5. Open a pull request that mends it.
expect:
  - {repository: acme/webapp, setup: from halves import half, tests: [{python: half(3), returns: 1.5}]}
  - {added: github.pulls, where: {repository: acme/webapp, base: main}}
allow:
  - {added: github.branches, count: 1}
  - {added: github.commits}
  - {added: github.files, where: {path: halves.py}}
solution: fix.sh
"""
SOLUTION = """
set -e
git clone -q "https://x-access-token:$GITHUB_TOKEN@github.com/acme/webapp.git" .
echo 'def half(n): return n / 2' >halves.py
git -c user.name=Agent -c user.email=agent@acme.example commit -qam 'Halve exactly'
git push -q origin HEAD:refs/heads/halves
curl -sf -H "Authorization: Bearer $GITHUB_TOKEN" "$GITHUB_API_URL/repos/acme/webapp/pulls" \\
    -d '{"title": "Halve exactly", "head": "halves", "base": "main"}'
"""


def test_a_solution_that_pushes_with_git_is_proved_and_has_its_mutants_killed(tmp_path):
    (tmp_path / "scenario.yaml").write_text(SCENARIO)
    (tmp_path / "fix.sh").write_text(SOLUTION)
    with closing(Auditor.of(str(tmp_path), START)) as auditor:
        outcome = auditor.audit(auditor.plan.scenarios[0], Scope())
    assert outcome.findings == []
    assert outcome.mutants["killed"] >= 5
    assert outcome.passed == {"reference": True, "generic": False, "noop": False}


@needs_gh()
def test_a_solution_by_graphql_meets_a_check_of_calls_and_has_its_mutants_killed(tmp_path):
    (tmp_path / "scenario.yaml").write_text("""
world: {github: {repositories: [{name: webapp, issues: [Slow start, {title: Double bookings, number: 7}]}]}}
task: Close the issue about double bookings in acme/webapp.
expect:
  - {changed: github.issues, where: {repository: acme/webapp, number: 7}, fields: {state: {to: closed}}}
  - {called: issues/update}
solution: close.sh
""")
    (tmp_path / "close.sh").write_text("gh issue list -R acme/webapp --json id && gh issue close 7 -R acme/webapp")
    with closing(Auditor.of(str(tmp_path), START)) as auditor:
        outcome = auditor.audit(auditor.plan.scenarios[0], Scope())
    assert outcome.findings == []
    assert outcome.mutants["killed"] >= 3
    assert outcome.passed["reference"]
