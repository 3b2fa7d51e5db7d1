"""The vendors' objects, cut down to the fields that matter here."""

API = "https://api.github.com/repos/initech/shop"
SITE = "https://initech.atlassian.net/rest/api/3"
OCTOCAT = {"login": "zquill", "id": 501, "type": "User"}
ATLASSIAN = {"accountId": "5b10ac8d", "displayName": "Zoë Quillfeather", "emailAddress": "ZQ@initech.test"}
PROFILE = {"real_name": "Zoe Quillfeather", "email": "zq@initech.test", "phone": "030 5550 1234"}
SLACKER = {"id": "U0ZOE", "name": "zquill", "team_id": "T0INI", "profile": PROFILE}


def customer(id="cus_1", **more):
    return {"object": "customer", "id": id, "created": 1750000000} | more


def charge(id="ch_1", **more):
    return {
        "object": "charge",
        "id": id,
        "amount": 900,
        "currency": "usd",
        "status": "succeeded",
        "created": 1750000100,
    } | more


def issue(number=1, **more):
    known = {
        "number": number,
        "id": 9000 + number,
        "url": f"{API}/issues/{number}",
        "created_at": "2025-06-01T10:00:00Z",
    }
    return known | {"title": "A bug", "state": "open", "user": OCTOCAT} | more


def ticket(key="OPS-1", id=20001, **fields):
    usual = {"summary": "A task", "reporter": ATLASSIAN, "created": "2025-06-01T10:00:00.000+0200"}
    return {"key": key, "id": str(id), "self": f"{SITE}/issue/{id}", "fields": usual | fields}


def message(n=1, text="Hello", **more):
    return {"type": "message", "ts": f"17500000{n:02}.000100", "user": "U0ZOE", "text": text} | more
