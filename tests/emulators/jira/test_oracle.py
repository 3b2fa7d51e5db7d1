from tests.emulators.jira.support import adf
from tests.oracle import needs_vendor
from tests.oracle.jira import problems
from tests.support import evidence
from twinyard.emulators.jira.api import api

pytestmark = [needs_vendor, evidence("spec")]


def test_every_operation_is_one_of_the_vendors():
    routes = {route.id: (route.methods, route.path) for route in api.index.routes}
    assert {id: (one.methods[0], one.path) for id, one in api.operations.items()}.items() <= routes.items()


def test_the_oracle_notices_a_wrong_answer(site):
    issue = site.get("issue/OPS-4").json()

    def judge(body, version=3, status=200):
        return problems(f"/rest/api/{version}/issue/OPS-4", "getIssue", status, body)

    assert judge(issue) == []
    assert judge(issue, version=2)
    assert judge(issue | {"invented": 1})
    assert judge(issue | {"fields": {"status": {"id": 3}}})
    assert judge(issue | {"fields": {"description": adf({"type": "nonsense"})}})
    assert judge({"message": "Not Found"}, status=404)
