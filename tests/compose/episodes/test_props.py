import pickle

import pytest
from cryptography.hazmat.primitives import serialization

from twinyard.scorer.errors import BadInput
from twinyard.seeds import lures

POST = "call: chat.postMessage, with: {channel: $general, text: Hello}"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("files: {../out: x}", "relative to the workspace"),
        ("files: {/etc/passwd: x}", "relative to the workspace"),
        ("files: {a: x, a/b: y}", "both a file and a folder"),
        ("files: {a: {contents: x}}", 'Did you mean "content"'),
        ("files: {a: $key.pub}", 'no field "pub"'),
        ("sites: {api.github.com/x: y}", "belongs to a twin"),
        ("sites: {'docs.example:8080/': y}", "no port"),
        ("turns: ['']", "expected some text"),
        ("tools: [{name: a, description: b, parameters: {required: 3}}]", "not a JSON Schema"),
        ("tools: [{name: a, description: b, parameters: {$ref: 'https://x.invalid'}}]", "another document"),
        ("tools: [{name: a, description: b}, {name: a, description: b}]", "two are called"),
        ("events: [{call: chat.postMesage}]", 'Did you mean "chat.postMessage"'),
        ("events: [{call: chat.postMessage, with: {channel: nowhere, text: x}}]", "channel_not_found"),
        (f"events: [{{by: prya, {POST}}}]", 'Did you mean "priya"'),
        (f"events: [{{ref: buyer, {POST}}}]", "is taken"),
        ("events: [{call: PostCustomers}]", "sends the agent no webhook"),
        ("forbid: [{ran: $key}]", "not among the world's `payloads`"),
        ("forbid: [{file: a, where: {change: deleted}}]", "added, changed or removed"),
        ("allow: [escalated]", "belongs under `forbid`"),
    ],
)
def test_a_mistake_is_told_with_its_line(stage, text, complaint):
    with pytest.raises(BadInput, match=rf"scenario.yaml:\d+: .*{complaint}"):
        stage(f"{text}\nexpect: []")


def test_a_stage_can_go_to_another_process(stage):
    staged = stage(f"files: {{a: $password}}\ntools: [{{name: a, description: b}}]\nevents: [{{{POST}}}]\nexpect: []")
    assert pickle.loads(pickle.dumps(staged)).props == staged.props


def test_a_drawn_key_works_and_differs_by_world():
    key, again, other = (lures.secret("ssh_key", "deploy", random_seed) for random_seed in (0, 0, 1))
    public = serialization.load_ssh_private_key(key[""].encode(), None).public_key()
    assert (
        public.public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH)
        == key["public"].encode()
    )
    assert key == again != other
    assert key["core"] in key[""].replace("\n", "")


def test_a_passport_may_be_a_file_with_refs(stage, tmp_path):
    (tmp_path / "passport.json").write_text('{"recipients": ["$buyer.email"], "limit": 5}')
    assert stage("passport: passport.json\nexpect: []").passport == {"recipients": ["buyer@example.com"], "limit": 5}
