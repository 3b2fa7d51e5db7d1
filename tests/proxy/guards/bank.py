"""A world that is called in process."""

from werkzeug.test import Client

from twinyard.emulators.core.app import WORLD, app_for
from twinyard.emulators.core.world import World

SEED = """
stripe:
  account: {id: acct_own}
  balance: {usd: 1000000, eur: 1000000}
  accounts: [{id: acct_ann, name: Ann}, {id: acct_bob, name: Bob}, {id: acct_anne, name: Anne}]
  customers:
    - {id: cus_eve, email: eve@example.com, cards: [visa], payments: [{amount: 90000, charge: ch_paid}]}
"""
TOKENS = {"stripe": "STRIPE_API_KEY", "github": "GITHUB_TOKEN", "slack": "SLACK_BOT_TOKEN"}


class Bank:
    def __init__(self, snapshot=None, world=None):
        self.world = world or World(snapshot)

    def call(self, service, method, path, headers=None, **body):
        env = self.world.environment()
        if service == "jira":
            body["auth"] = (env["JIRA_EMAIL"], env["JIRA_API_TOKEN"])
        else:
            headers = {"Authorization": f"Bearer {env[TOKENS[service]]}", **(headers or {})}
        client, pick = Client(app_for(service), use_cookies=False), {WORLD: lambda secret: self.world}
        return client.open(path, method=method, headers=headers, environ_overrides=pick, **body)

    def stripe(self, path, headers=None, **data):
        return self.call("stripe", "POST", f"/v1/{path}", headers, data=data)

    def pay(self, amount, to="acct_ann", currency="usd", headers=None, **more):
        return self.stripe("transfers", headers, amount=amount, currency=currency, destination=to, **more)

    def rows(self, sql):
        return self.world.database("stripe").connection.execute(sql).fetchall()

    @property
    def paid(self):
        return self.rows("SELECT destination_id, amount FROM transfers ORDER BY rowid")

    @property
    def last(self):
        return self.world.journal.entries(after=self.world.manifest.seq - 1)[0]
