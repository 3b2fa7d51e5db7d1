"""What a passport adds to a call: python -m tests.bench.passport

A bare and a guarded world take turns. The cost is the process's CPU time, so it holds a light client's too.
"""

from contextlib import closing
from http.client import HTTPConnection
from statistics import median
from time import process_time
from urllib.parse import urlencode

from tests.proxy.guards.bank import SEED, Bank
from tests.proxy.guards.passports import CHARGE, guard, usd
from tests.support import snapshot_of
from twinyard.compose.host.server import Server, twin_apps

ROUNDS = 1000
CALLS = {
    "a transfer": (
        "POST",
        "/v1/transfers",
        {"amount": 1, "currency": "usd", "destination": "acct_ann", "description": "AUD-7"},
    ),
    "a new customer": ("POST", "/v1/customers", {"name": "Ann"}),
    "a read": ("GET", "/v1/customers/cus_eve", {}),
}


def cost(connection, key, method, path, form):
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/x-www-form-urlencoded"}
    start = process_time()
    connection.request(method, path, urlencode(form).encode(), headers)
    with connection.getresponse() as answer:
        assert answer.read() and answer.status == 200
    return 1000 * (process_time() - start)


def main():
    bare, guarded = Bank(snapshot_of(SEED)), Bank(snapshot_of(SEED))
    guard(
        guarded, CHARGE, "payments.write", limits=usd(daily=10**6, allowed_recipients=["acct_ann"], audit_code="AUD-7")
    )
    worlds = {bank.world.environment()["STRIPE_API_KEY"]: bank.world for bank in (bare, guarded)}
    with closing(Server(twin_apps(worlds.__getitem__))) as server:
        connection = HTTPConnection(server.origins["stripe"].removeprefix("http://"))
        for name, call in CALLS.items():
            rounds = [[cost(connection, key, *call) for key in worlds] for _ in range(ROUNDS)]
            before, after = map(median, zip(*rounds, strict=True))
            print(f"{name:16} {before:.2f} ms bare, {after:.2f} ms guarded: {after / before - 1:+.1%}")


if __name__ == "__main__":
    main()
