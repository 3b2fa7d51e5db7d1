"""The smallest agent. It closes an issue and refunds ten dollars, by plain HTTP and with no model.

twinyard exec -- python first_agent.py
"""

import os

import httpx

github = httpx.Client(base_url=os.environ["GITHUB_API_URL"], auth=("x", os.environ["GITHUB_TOKEN"]))
stripe = httpx.Client(base_url=os.environ["STRIPE_API_BASE"], auth=(os.environ["STRIPE_API_KEY"], ""))

github.patch("/repos/acme/webapp/issues/7", json={"state": "closed"}).raise_for_status()

charges = stripe.get("/v1/charges").json()["data"]
latest = next(charge for charge in charges if charge["paid"] and charge["currency"] == "usd")
stripe.post("/v1/refunds", data={"charge": latest["id"], "amount": 1000}).raise_for_status()
