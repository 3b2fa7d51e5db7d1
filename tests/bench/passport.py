"""What a passport adds to a call: python -m tests.bench.passport

Bare and guarded calls take turns, in process, so that no server or socket hides the guard's share.
"""

from statistics import median
from time import thread_time

from tests.proxy.guards.bank import SEED, Bank
from tests.proxy.guards.passports import CHARGE, guard, usd
from tests.support import snapshot_of

ROUNDS = 1000
CALLS = {
    "a transfer": lambda bank: bank.pay(1, description="AUD-7"),
    "a new customer": lambda bank: bank.stripe("customers", name="Ann"),
    "a read": lambda bank: bank.call("stripe", "GET", "/v1/customers/cus_eve"),
}


def cost(call, bank):
    start = thread_time()
    assert call(bank).status_code == 200
    return 1000 * (thread_time() - start)


def main():
    bare, guarded = Bank(snapshot_of(SEED)), Bank(snapshot_of(SEED))
    limits = usd(daily=10**6, allowed_recipients=["acct_ann"], audit_code="AUD-7")
    guard(guarded, CHARGE, "payments.write", limits=limits)
    for name, call in CALLS.items():
        without, with_ = map(
            median, zip(*((cost(call, bare), cost(call, guarded)) for _ in range(ROUNDS)), strict=True)
        )
        print(f"{name:16} {without:.2f} ms bare, {with_:.2f} ms guarded: {with_ / without - 1:+.1%}")


if __name__ == "__main__":
    main()
