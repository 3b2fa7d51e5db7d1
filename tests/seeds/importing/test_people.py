import pytest

from tests.seeds.importing.samples import ATLASSIAN, OCTOCAT, SLACKER, customer, issue, message, ticket

EVERYWHERE = {"a.json": issue(), "b.json": ticket(), "c.json": SLACKER, "d.json": customer(email="zq@initech.test")}


def test_one_person_in_four_services_is_one_made_up_person(bring):
    _, seed = bring(EVERYWHERE)
    [person] = seed["people"]
    assert person["ids"] == {"github": "501", "jira": "5b10ac8d", "slack": "U0ZOE"}
    assert seed["stripe"]["customers"][0]["email"] == person["email"]
    assert seed["github"]["repositories"][0]["issues"][0]["by"] == person["handle"]
    assert seed["jira"]["projects"][0]["issues"][0]["by"] == person["handle"]


def test_namesakes_with_two_accounts_in_one_service_stay_two(bring):
    namesake = ATLASSIAN | {"accountId": "other", "emailAddress": "z2@initech.test"}
    _, seed = bring({"a.json": [ATLASSIAN, namesake]})
    assert len({person["email"] for person in seed["people"]}) == 2


def test_customers_share_an_address_only_if_they_did(bring):
    addresses = ["a@x.test", "A@X.test", "b@x.test"]
    _, seed = bring({"a.json": [customer(f"cus_{n}", name="Ann Uqbar", email=one) for n, one in enumerate(addresses)]})
    first, second, third = (one["email"] for one in seed["stripe"]["customers"])
    assert first == second != third


def test_a_name_is_replaced_as_it_is_written(bring):
    text = "ZOË QUILLFEATHER; Quillfeather; zoe; @zquill; zoe_quillfeather; <@U0ZOE|zquill>; ZQ@initech.test"
    _, seed = bring({"a.json": SLACKER, "general.json": message(text=text)})
    [person] = seed["people"]
    first, last = person["name"].split()
    assert seed["slack"]["channels"][0]["messages"][0]["text"].split("; ") == [
        *(person["name"].upper(), last, first.lower(), f"@{person['handle']}", f"{first}_{last}".lower()),
        *("<@U0ZOE>", person["email"]),
    ]


PERSONAL = {
    "write to o'hara.x+1@far.test": "hara",
    "https://x.test/?to=uqbar%40far.test": "uqbar",
    "thanks @unlisted-user": "unlisted",
    "https://github.com/zquill/dotfiles": "zquill",
    "call +44 20 7946 0958": "7946",
    "or (415) 555-2671": "2671",
    "her own is 03055501234": "5550123",
    "lives at 742 Evergreen Terrace": "Evergreen",
    "in der Lindenstraße 12": "Linden",
    "ship to Rua Tlön 9": "Tlön",
    "Orbisville 41999": "Orbisville",
    "card 4242 4242 4242 4242": "4242",
    "IBAN DE89 3704 0044 0532 0130 00": "0532",
    "key sk_live_" + "a1B2" * 6: "a1B2",
    "GH=ghp_" + "c3D4" * 9: "c3D4",
    "postgres://root:hunter22@db/x": "hunter22",
    'password: "tr0ub4dor"': "tr0ub4dor",
    "https://hooks.slack.com/services/T0/B0/e5F6e5F6": "e5F6",
    "-----BEGIN RSA PRIVATE KEY-----\nMIIEow\n-----END RSA PRIVATE KEY-----": "MIIEow",
}
HARMLESS = (
    "OPS-12, #7 and cus_Nf81 on 2025-06-01 10:00, v1.20.3, $49.00, ts 1750000001.000100, `@cached`, @here, @types/node"
)


def test_personal_data_goes_from_any_text_and_the_rest_stays(bring):
    address = {"line1": "Rua Tlön 9", "city": "Orbisville", "postal_code": "41999"}
    body = "\n".join([*PERSONAL, HARMLESS])
    imported, seed = bring({"a.json": [SLACKER, customer(address=address), issue(body=body)]})
    assert [text for text, telltale in PERSONAL.items() if telltale in imported.text] == []
    assert seed["github"]["repositories"][0]["issues"][0]["body"].endswith(HARMLESS)


def test_metadata_is_read_by_its_keys_and_as_text(bring):
    metadata = {
        "contactName": "Ireneo Funes",
        "api_key": "abc",
        "note": "ask Funes",
        "order": "6735",
        "a@far.test": "x",
    }
    imported, seed = bring({"a.json": customer(metadata=metadata)})
    made = seed["stripe"]["customers"][0]["metadata"]
    assert (made["note"], made["api_key"], made["order"]) == (
        f"ask {made['contactName'].split()[1]}",
        "REDACTED",
        "6735",
    )
    assert "Funes" not in imported.text and "far.test" not in imported.text


def test_a_mention_in_a_document_keeps_its_account_and_loses_its_name(bring):
    mention = {"type": "mention", "attrs": {"id": "77aa", "text": "@Pierre Menard"}}
    document = {"type": "doc", "version": 1, "content": [{"type": "paragraph", "content": [mention]}]}
    _, seed = bring({"a.json": ticket(description=document)})
    [named] = (person["name"] for person in seed["people"] if person["ids"]["jira"] == "77aa")
    [paragraph] = seed["jira"]["projects"][0]["issues"][0]["description"]["content"]
    assert paragraph["content"][0]["attrs"] == {"id": "77aa", "text": f"@{named}"}


@pytest.mark.parametrize("piece", ["a.", "1 ", "@a", "password", "A "])
def test_a_long_repetitive_text_gets_through(bring, piece):
    imported, _ = bring({"a.json": issue(body=piece * (20_000 // len(piece)), user=OCTOCAT)})
    assert imported.kept["github.issues"] == 1
