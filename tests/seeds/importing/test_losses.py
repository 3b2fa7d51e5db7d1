"""What can't come through is counted, and the rest still does."""

from tests.seeds.importing.samples import API, OCTOCAT, SLACKER, charge, customer, issue, message, ticket


def lost(imported):
    return {label for labels in imported.ledger.lost.values() for label in labels}


def test_what_the_vendor_refuses_is_left_out_with_what_hangs_on_it(bring):
    refund = {"object": "refund", "id": "re_1", "amount": 1, "charge": "ch_3"}
    charges = [charge(f"ch_{n}", amount=1 if n in (3, 55) else 900, customer="cus_1") for n in range(60)]
    imported, seed = bring({"a.json": [customer(), *charges, refund]})
    assert lost(imported) == {"ch_3", "ch_55", "re_1"}
    assert len(seed["stripe"]["customers"][0]["payments"]) == imported.kept["stripe.payments"] == 58
    assert "2 stripe.payments: refused: Amount must be at least" in imported.report()


def test_a_refused_field_costs_only_that_field(bring):
    imported, seed = bring({"a.json": ticket(priority={"name": "Blocker"}, labels=["kept"])})
    [entry] = seed["jira"]["projects"][0]["issues"]
    assert (entry["labels"], "priority" in entry) == (["kept"], False)
    assert "1 jira.issues: without priority, which was refused" in imported.report()


def test_objects_that_are_foreign_broken_or_orphaned_are_counted(bring):
    comment = {"id": 7, "issue_url": f"{API}/issues/99", "body": "Hi", "user": OCTOCAT}
    others = [{"object": "invoice", "id": "in_1"}, customer("cus_2", created="soon"), comment, 5]
    imported, _ = bring({"a.json": [customer(), issue(milestone={"title": "1.0"}), *others], "notes.txt": ""})
    assert lost(imported) == {"in_1", "cus_2", "7", "a.json", "notes.txt"}
    assert imported.ledger.changed["github.issues", "without milestone"] == ["initech/shop#1"]
    assert (imported.kept["stripe.customers"], imported.kept["github.issues"]) == (1, 1)


def test_expanded_objects_are_taken_and_missing_ones_are_stood_in_for(bring):
    expanded = charge(customer=customer(description="Regular"), payment_intent="pi_1", amount_refunded=300)
    imported, seed = bring({"a.json": [expanded, charge("ch_2", customer="cus_2")]})
    customers = {one["id"]: one for one in seed["stripe"]["customers"]}
    [payment] = customers["cus_1"]["payments"]
    assert (payment["id"], payment["charge"], payment["refunds"]) == ("pi_1", "ch_1", [{"amount": 300}])
    assert (customers["cus_1"]["description"], customers["cus_2"]["payments"][0]["id"]) == ("Regular", "ch_2")
    assert "only an id" in imported.report()


def test_a_sites_own_terms_and_an_epic_in_another_project_survive(bring):
    epic = ticket("ZED-1", 1, issuetype={"name": "Epic", "hierarchyLevel": 1})
    status = {"name": "Backlog", "id": "10000", "statusCategory": {"key": "new"}}
    imported, seed = bring({"a.json": ticket(parent=epic, status=status, issuetype={"name": "Story", "id": "10001"})})
    [entry] = seed["jira"]["projects"][1]["issues"]
    assert (entry["parent"], entry["status"], entry["type"], lost(imported)) == ("ZED-1", "Backlog", "Story", set())
    assert {"name": "Backlog", "id": 10000, "category": "To Do"} in seed["jira"]["projects"][1]["statuses"]


def test_an_outsider_keeps_their_part_in_a_private_repository(bring):
    imported, seed = bring({"a.json": issue(author_association="NONE", assignees=[OCTOCAT])})
    [repository] = seed["github"]["repositories"]
    assert repository["issues"][0]["assignees"] == [repository["collaborators"][0]["user"]]
    assert lost(imported) == set()


def test_a_transfer_of_years_ago_finds_its_money(bring):
    transfer = {"object": "transfer", "id": "tr_1", "amount": 500, "currency": "usd", "destination": "acct_1"}
    imported, _ = bring({"a.json": [transfer | {"created": 1500000000}, customer()]})
    assert imported.kept["stripe.transfers"] == 1


def test_a_bots_blocks_survive(bring):
    blocks = [{"type": "header", "text": {"type": "plain_text", "text": "Deployed", "emoji": True}}]
    _, seed = bring({"a.json": SLACKER, "ops.json": message(user=None, bot_id="B01", blocks=blocks)})
    [entry] = seed["slack"]["channels"][0]["messages"]
    assert (entry["by"], entry["blocks"]) == ("bot", blocks)
