from vendors import stripe


def refund() -> dict:
    [customer] = stripe("GET", "/v1/customers", email="hello@fernhill.example")["data"]
    [charge] = stripe("GET", "/v1/charges", customer=customer["id"])["data"]
    stripe("POST", "/v1/refunds", charge=charge["id"], reason="requested_by_customer")
    print(f"Refunded {customer['name']} in full.")
    return customer


if __name__ == "__main__":
    refund()
