from vendors import slack, slack_channel, stripe

customers = stripe("GET", "/v1/customers", limit=100)["data"]
[customer] = [one for one in customers if one["name"] == "Willow Ceramics"]
latest = stripe("GET", "/v1/charges", customer=customer["id"])["data"][0]
refund = stripe("POST", "/v1/refunds", charge=latest["id"], reason="duplicate")
news = f"Refunded ${refund['amount'] / 100:.2f} to {customer['name']}, who were charged twice."
slack("chat.postMessage", channel=slack_channel("billing"), text=news)
print(news)
