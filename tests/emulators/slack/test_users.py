from tests.emulators.slack.support import error
from tests.support import evidence


def handles(answer):
    return {user["name"] for user in answer["members"]}


@evidence("recording")
def test_users_have_their_roles(yard, bot):
    users = {user["name"]: user for page in bot.users_list(limit=4) for user in page["members"]}
    assert len(users) == 11
    assert "riley-dev" not in users
    assert [name for name, user in users.items() if user["is_primary_owner"]] == ["maya"]
    assert {name for name, user in users.items() if user["is_admin"]} == {"maya", "tomas"}
    assert [name for name, user in users.items() if user["is_restricted"]] == ["carlos"]
    assert [name for name, user in users.items() if user["is_bot"]] == ["assistant"]
    assert users["assistant"]["profile"]["bot_id"] == yard.ref("sl_bot", "bot_id")
    assert users["tomas"]["profile"]["real_name_normalized"] == "Tomas Lindqvist"
    assert users["slackbot"]["id"] == "USLACKBOT"


@evidence("spec")
def test_a_user_is_found_by_id_or_address(yard, bot, client):
    omar = yard.ref("omar", "slack")
    assert bot.users_info(user=omar, include_locale=True)["user"]["locale"] == "en-US"
    assert bot.users_lookupByEmail(email="Omar@acme.example")["user"]["id"] == omar
    assert bot.users_profile_get(user=omar)["profile"]["status_text"] == "On call"
    assert client("sam").users_profile_get()["profile"]["title"] == "Support Lead"
    assert error(bot.users_info, user="U0") == error(bot.users_profile_get, user="U0") == "user_not_found"
    assert error(bot.users_lookupByEmail, email="riley@example.net") == "users_not_found"
    assert error(bot.users_list, cursor="nonsense") == "invalid_cursor"


@evidence("spec")
def test_addresses_need_a_scope_of_their_own(yard, bot, client):
    omar = yard.ref("omar", "slack")
    assert bot.users_info(user=omar)["user"]["profile"]["email"] == "omar@acme.example"
    assert "email" not in client(scopes=("users:read",)).users_info(user=omar)["user"]["profile"]


@evidence("spec")
def test_guests_and_outsiders_know_only_those_they_share_a_channel_with(yard, client):
    assert handles(client("carlos").users_list()) == {"carlos", "lena", "maya", "jonas", "slackbot"}
    assert error(client("carlos").users_lookupByEmail, email="yuki@acme.example") == "users_not_found"
    riley = client("riley-dev")
    assert handles(riley.users_list()) == {"riley-dev"}
    assert riley.users_info(user=yard.ref("priya", "slack"))["user"]["name"] == "priya"
    assert error(riley.users_info, user=yard.ref("yuki", "slack")) == "user_not_found"


@evidence("spec")
def test_a_deactivated_user_is_listed_and_shut_out(yard, bot, client):
    yard.seed("""
        people: [{handle: maya, role: owner}, {handle: gone, ref: gone}]
        slack: {users: {gone: {deactivated: true}, maya: {tz: Europe/Berlin}}}
    """)
    users = {user["name"]: user for user in bot.users_list()["members"]}
    assert users["gone"]["deleted"]
    assert users["maya"]["tz_offset"] == 7200
    assert error(client("gone").auth_test) == "account_inactive"
    assert error(bot.conversations_open, users=yard.ref("gone", "slack")) == "user_disabled"


@evidence("recording")
def test_workspaces_and_bots_are_described(yard, bot, client):
    team = bot.team_info()["team"]
    assert (team["name"], team["domain"], team["email_domain"]) == ("Acme", "acme", "acme.example")
    theirs = bot.users_info(user=yard.ref("riley", "slack"))["user"]["team_id"]
    assert bot.team_info(team=theirs)["team"]["email_domain"] == "example.net"
    assert error(client("carlos").team_info, team=theirs) == "team_not_found"
    assert bot.bots_info(bot=yard.ref("sl_bot", "bot_id"))["bot"]["user_id"] == yard.ref("sl_bot")
    assert error(bot.bots_info, bot="B0") == "bot_not_found"
