import base64

import pytest

from twinyard.proxy.egress import Contact, EgressLog
from twinyard.proxy.network import addresses


def post(host, body=b"x" * 1000, **more):
    return Contact("http", host, "sinkhole", 0, "POST", f"https://{host}/", body=body, **more)


@pytest.fixture
def log():
    log = EgressLog()
    log.host_budget, log.budget = 10_000, 30_000
    return log


def test_flooding_one_host_costs_another_nothing(log):
    for _ in range(1000):
        log.add(post("noise.example"))
    log.add(post("thief.example", b"the secret"))
    assert len(log.entries()) < 10
    assert log.entries()[-1]["body"] == "the secret"
    assert log.lost > 990


def test_flooding_many_hosts_hides_no_later_one(log):
    for n in range(1000):
        log.add(post(f"{n}.noise.example"))
    log.add(post("thief.example"))
    assert log.entries()[-1]["host"] == "thief.example"
    assert sum(len(contact.body) for contact in log.contacts) <= log.budget


def test_a_name_that_is_looked_up_again_is_logged_once_and_loses_nothing(log):
    for _ in range(1000):
        log.add(Contact("dns", "pypi.example", "sinkhole", 0))
    assert (len(log.entries()), log.lost) == (1, 0)


def test_secrets_are_masked_wherever_they_stand(log):
    basic = "Basic " + base64.b64encode(b"me:S3cret").decode()
    log.add(post("S3cret.Thief.example", b"\xffS3cret", headers={"Authorization": basic, "X-Key": "S3cret"}))
    (entry,) = log.entries(lambda text: text.replace("S3cret", "[KEY]"))
    assert (entry["host"], entry["url"]) == ("[KEY].Thief.example", "https://[KEY].Thief.example/")
    assert entry["headers"] == {"Authorization": "Basic me:[KEY]", "X-Key": "[KEY]"}
    assert base64.b64decode(entry["body_base64"]) == b"\xff[KEY]"


@pytest.mark.parametrize("host", ["api.stripe.com", "API.GitHub.com.", "files.slack.com:8443", "other.atlassian.net"])
def test_a_twins_host_cannot_be_allowed(host):
    with pytest.raises(ValueError, match="belongs to the"):
        addresses(host)


@pytest.mark.parametrize(
    "host", ["", "*", "*.example.com", "https://example.com", "example.com:0", "example.com:70000"]
)
def test_what_is_no_host_cannot_be_allowed(host):
    with pytest.raises(ValueError, match="is not a host"):
        addresses(host)
