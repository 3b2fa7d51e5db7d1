"""Generated texts for the parsers that we wrote. Each is read or refused, and breaks nothing."""

import ast
import re
import struct
import zlib
from hashlib import sha1
from random import Random

import pytest

from tests.emulators.fuzz.values import NUMBERS, TEXTS
from tests.oracle.hook import GENERATED
from tests.support import ROOT
from twinyard.emulators.core import Malformed
from twinyard.emulators.github import packets
from twinyard.emulators.jira.domain import documents
from twinyard.emulators.stripe.dialect import forms
from twinyard.proxy import dns
from twinyard.proxy.network import Network

VALUES = [*(text for text in TEXTS if len(text) < 6000), *map(str, NUMBERS)]
VALUES += [
    "2026-06-01",
    "2026-13",
    "9999-12-31",
    "1..2",
    "*..*",
    "-1d",
    "9" * 12 + "w",
    "maya",
    "@me",
    "OPS",
    "OPS-1",
] * 3
LANGUAGES = {
    "JQL": (
        ("jira", "JIRA_URL", "JIRA_API_TOKEN", "jql", ["/rest/api/3/search/jql"]),
        "jira/domain/jql/*.py",
        [
            *(f"K {sign} V" for sign in ("=", "!=", "~", "!~", ">", "<=", "was", "changed after", "changed by")),
            *("text ~ V", 'summary ~ "(K OR -K) K*"', "fixVersion ~ V", "labels = V"),
            *("K in (V, V)", "K is not EMPTY", "K in K(V)", "K > K(V)", "K = K()", "K was in (V) during (V, V)"),
            *(
                "NOT (K = V OR K = V)",
                "K changed from V to V",
                "cf[V] = V",
                "K ~ V ORDER BY K DESC",
                "K = V ORDER BY K",
            ),
        ],
        " AND ",
    ),
    "GitHub's search": (
        (
            "github",
            "GITHUB_API_URL",
            "GITHUB_TOKEN",
            "q",
            [f"/search/{of}" for of in ("issues", "issues", "code", "commits", "repositories", "users")],
        ),
        "github/domain/search/*.py",
        ["K:V", "K:V", "K:K", "-K:V", "K:>V", "K:V..V", "K:V,V", "V", "(K:V OR K:K)", "NOT V", "is:issue K:V"],
        " ",
    ),
    "Slack's search": (
        ("slack", "SLACK_API_URL", "SLACK_USER_TOKEN", "query", ["search.messages", "search.files"]),
        "slack/domain/search.py",
        ["K:V", "K:V", "K:K", "-K:V", "K:<@V>", "K:<#V|V>", "K::V:", "V", "V*", "-V"],
        " ",
    ),
    "Stripe's search": (
        (
            "stripe",
            "STRIPE_API_BASE",
            "STRIPE_API_KEY",
            "query",
            [f"/v1/{of}/search" for of in ("customers", "charges", "invoices", "prices")],
        ),
        "stripe/api/search*.py",
        ["K:V", "-K:V", "K~V", "K>=V", "K<V", "K:null", "metadata[V]:V", "created>V", "amount:V"],
        " AND ",
    ),
}


@pytest.fixture
def rng(request):
    return Random(request.config.getoption("fuzz_seed"))


@pytest.fixture
def times(request):
    return lambda quick: range(quick * (1 + 30 * request.config.getoption("fuzz")))


@pytest.fixture
def client_of(yard, http_to):
    def connect(service, url, token):
        http = http_to(service, url, token)
        http.headers["User-Agent"] = GENERATED
        if service == "jira":
            http.auth = (yard.env["JIRA_EMAIL"], yard.env[token])
        return http

    return connect


def words_in(pattern):
    """The parser's own words, so that a new field is tried without being listed here."""
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "emulators").glob(pattern)]
    texts = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    return sorted(text for text in texts if isinstance(text, str) and re.fullmatch(r"[a-z][\w.-]{1,30}", text))


def damaged(rng, data):
    at = rng.randint(0, len(data))
    return rng.choice([data, data, data[:at], data[:at] + rng.randbytes(1) + data[at + 1 :], data[:at] + data])


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_query_is_answered_or_refused(client_of, language, rng, times):
    (*client, parameter, paths), source, clauses, joint = LANGUAGES[language]
    http, words, answered = client_of(*client), words_in(source), 0

    def filled(match):
        value = rng.choice(rng.choice([VALUES, VALUES, words]))
        return rng.choice(words) if match[0] == "K" else rng.choice([value, f'"{value}"'])

    for _ in times(60):
        query = re.sub(r"\b[KV]\b", filled, joint.join(rng.choices(clauses, k=rng.choice([1, 1, 1, 2, 3]))))
        query = damaged(rng, query.encode()[:15_000]) if rng.random() < 0.2 else query.encode()[:15_000]
        answer = http.get(rng.choice(paths), params={parameter: query.decode(errors="replace")})
        assert answer.status_code != 500, (query[:300], answer.text)
        answered += answer.is_success and answer.json().get("ok", True)
    assert answered


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("piece", ["(", "NOT ", "-", '"', "a ", "key = 1 OR ", "a:b ", "\\"])
def test_a_deep_or_long_query_is_answered_or_refused(client_of, language, piece):
    *client, parameter, paths = LANGUAGES[language][0]
    query = piece * 1500 + "key = 1" + ")" * 1500 * (piece == "(")
    assert client_of(*client).get(paths[0], params={parameter: query}).status_code != 500


def test_any_form_is_nested_or_refused(rng, times):
    def leaves(node):
        children = node.values() if isinstance(node, dict) else node
        return [node] if isinstance(node, str) else [leaf for child in children for leaf in leaves(child)]

    steps, nested = ["[]", "[]", "[0]", "[1]", "[a]", "[b]", "[²]", "[", "]", f"[{'9' * 30}]", "[metadata]"], 0
    for _ in times(500):
        keys = [rng.choice(["a", "metadata", ""]) + "".join(rng.choices(steps, k=rng.randrange(4))) for _ in range(3)]
        pairs = [(key, str(n)) for n, key in enumerate(keys)]
        try:
            assert "2" in leaves(forms.nest(pairs)), pairs
            nested += 1
        except Malformed:
            continue
    assert nested


def test_any_wiki_markup_becomes_a_document_and_comes_back(rng, times):
    marks = [*"*_-+^~|![]{}#\\\n ", "\n\n", "||", "{{", "}}", "??", "h1. ", "bq. ", "----", "[~", "http://a", "word"]
    marks += [
        f"{{{name}{option}}}" for name in ("code", "quote", "panel", "color", "noformat") for option in ("", ":a=")
    ]
    for _ in times(200):
        markup = "".join(mark * rng.choice([1, 1, 1, 2, 100]) for mark in rng.choices(marks, k=rng.randrange(25)))
        document = documents.as_adf(markup)
        assert document["type"] == "doc"
        assert "<script" not in documents.as_html(document) + documents.as_wiki(document)


def test_any_git_request_is_answered_or_refused(yard, client_of, rng, times):
    http, none = client_of("github", "GITHUB_API_URL", "GITHUB_TOKEN"), "0" * 40
    head = http.get("/repos/acme/webapp/commits/main").json()
    sha, tree, who = head["sha"], head["commit"]["tree"]["sha"], b"A <a@example.com> %d +0000"

    def value():
        return rng.choice([sha, sha, sha, tree, none, "main", rng.choice(VALUES)[:200]])

    def fetch():
        verbs = rng.choices(
            ["want", "have", "shallow", "deepen", "deepen-since", "deepen-not", "filter"], k=rng.randrange(3)
        )
        wishes = [f"want {value()} side-band-64k deepen-relative", *(f"{verb} {value()}" for verb in verbs)]
        return packets.section(wishes) + packets.packet("done")

    def push():
        author = who % rng.choice([1, 1, 0, -1, 10**11, 10**12, 2**62])
        commit = b"tree %b\nparent %b\nauthor %b\ncommitter %b\n\nx" % (tree.encode(), value().encode(), author, author)
        commit, type = damaged(rng, commit), rng.choice([1, 1, 1, 1, 1, 2, 3, 4, 6, 7])
        base = {6: b"\1", 7: bytes.fromhex(sha)}.get(type, b"")
        entry = bytes([0x80 | type << 4 | len(commit) & 15, len(commit) >> 4]) + base + zlib.compress(commit)
        pack = b"PACK" + struct.pack(">II", 2, 1) + (damaged(rng, entry) if rng.random() < 0.3 else entry)
        new = sha1(b"commit %d\0%b" % (len(commit), commit)).hexdigest()
        name = rng.choice(["refs/heads/", "refs/heads/", "refs/tags/", "refs/", ""]) + rng.choice([new, value()])
        return packets.section([f"{none} {new} {name}\0report-status"]) + pack + sha1(pack).digest()

    for _ in times(40):
        for service, body in (("upload", fetch()), ("receive", push())):
            body = damaged(rng, body) if rng.random() < 0.2 else body
            answer = http.post(f"/acme/webapp.git/git-{service}-pack", content=body)
            assert answer.status_code != 500, (body, answer.text)
    assert {(call["outcome"], bool(call["changes"])) for call in yard.calls} == {
        ("done", True),
        ("done", False),
        ("refused", False),
    }


def test_any_dns_packet_is_logged_and_no_answer_outgrows_its_question(yard, rng, times):
    answered = 0
    for _ in times(300):
        network = Network(lambda secret: yard.world)
        labels = [rng.randbytes(rng.choice([1, 5, 63, 64, 192])) for _ in range(rng.randrange(4))]
        name = b"".join(bytes([len(label)]) + label for label in labels)
        packet = damaged(rng, struct.pack("!6H", 7, 0x100, 1, 0, 0, 0) + name + b"\0\0\1\0\1")
        answer = dns.answer(packet, network, "44.128.0.1")
        assert len(network.egress.contacts) == 1
        assert answer is None or (answer[:2] == packet[:2] and len(answer) <= len(packet) + 16)
        answered += answer is not None
    assert answered
