import os
import sys
from pathlib import Path

import pytest

from tests.compose.sandboxes.stage import need_seal
from tests.docs.pages import Page, save
from tests.endpoint import Endpoint
from twinyard.compose.models.providers import PROVIDERS

AGENT = """
if [ -n "$OPENAI_BASE_URL" ]; then
    curl -fsS "$OPENAI_BASE_URL/chat/completions" -d '{"model":"mine","messages":[{"role":"user","content":"Hi"}]}'
fi
curl -fsS -u "$STRIPE_API_KEY:" https://api.stripe.com/v1/customers -d email=new@example.com
"""


@pytest.fixture
def model(monkeypatch):
    """Every provider's model, scripted and on loopback."""
    with Endpoint(lambda messages, tools: "Done.") as endpoint:
        for provider in PROVIDERS.values():
            monkeypatch.setenv(provider.url_variable, endpoint.url)
            for variable in provider.key_variables:
                monkeypatch.setenv(variable, "made-up-for-the-docs")
        yield endpoint


@pytest.fixture
def page(request, tmp_path, monkeypatch, model):
    """A page, in the folder of a user whose agent asks its model if it has one, and adds a customer."""
    need_seal()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("COLUMNS", "120")
    for name in ("agent.py", "my_agent.py"):
        save(name, f"import os\nos.execlp('sh', 'sh', '-ec', {AGENT!r})")
    return Page(request.param)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    if isinstance(page := item.funcargs.get("page"), Page) and page.unused:
        left = "\n".join(piece.text.partition("\n")[0] for piece in page.unused)
        pytest.fail(f"Use these in the page's test, or say in excused.py why they can't run:\n{left}", pytrace=False)
    return result
