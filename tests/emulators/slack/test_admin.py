import pytest

from tests.emulators.slack.support import changes, error, names
from tests.support import evidence

pytestmark = evidence("spec")


@pytest.fixture
def maya(client):
    return client("maya")


@pytest.fixture
def account(yard, bot):
    team = bot.auth_test()["team_id"]
    return lambda handle: {"team_id": team, "user_id": yard.ref(handle, "slack")}


def test_roles_change_only_from_above(yard, client, maya, account, passes):
    sam = client("sam")
    assert error(sam.admin_users_setAdmin, **account("sam")) == "not_an_admin"
    maya.admin_users_setAdmin(**account("sam"))
    assert passes({"changed": "slack.users", "where": {"name": "sam"}, "fields": {"role": {"to": "admin"}}})
    assert error(sam.admin_users_setOwner, **account("sam")) == "not_an_owner"
    assert error(sam.admin_users_setRegular, **account("tomas")) == "no_permission"
    assert error(sam.admin_users_remove, **account("tomas")) == "invalid_permissions"
    assert error(client("tomas").admin_users_setRegular, **account("maya")) == "cannot_modify_primary_owner"
    assert error(maya.admin_users_setAdmin, **account("carlos")) == "invalid_role_for_user"
    assert error(maya.admin_users_setAdmin, **account("riley")) == "user_not_found"
    maya.admin_users_setRegular(**account("carlos"))
    assert "general" in names(client("carlos").conversations_list())
    maya.admin_users_setOwner(**account("sam"))
    assert sam.users_info(user=yard.ref("sam", "slack"))["user"]["is_owner"]


def test_somebody_who_is_removed_can_be_brought_back(yard, client, maya, account):
    maya.admin_users_remove(**account("sam"))
    assert error(client("sam").auth_test) == "account_inactive"
    assert [user["username"] for user in maya.admin_users_list(is_active=False)["users"]] == ["sam"]
    assert maya.team_billableInfo(user=yard.ref("sam", "slack"))["billable_info"] == {
        yard.ref("sam", "slack"): {"billing_active": False}
    }
    maya.admin_users_assign(**account("sam"), is_restricted=True, channel_ids=[yard.ref("sl_design")])
    assert "design" in names(client("sam").users_conversations())
    assert error(maya.admin_users_assign, **account("sam")) == "user_already_team_member"


def test_an_address_is_invited_once(yard, maya, account, general):
    terms = {"team_id": account("sam")["team_id"], "channel_ids": general}
    maya.admin_users_invite(email="new@acme.example", **terms)
    assert changes(yard) == {("added", "invitations")}
    assert error(maya.admin_users_invite, email="NEW@acme.example", **terms) == "already_in_team_invited_user"
    assert error(maya.admin_users_invite, email="sam@acme.example", **terms) == "already_in_team"
    assert error(maya.admin_users_invite, email="nobody", **terms) == "invalid_email"


def test_an_admin_manages_a_private_channel_and_cannot_read_it(yard, client):
    tomas, id = client("tomas"), yard.ref("sl_private")
    assert error(client("lena").admin_conversations_delete, channel_id=id) == "restricted_action"
    tomas.admin_conversations_rename(channel_id=id, name="plans")
    tomas.admin_conversations_archive(channel_id=id)
    tomas.admin_conversations_unarchive(channel_id=id)
    found = tomas.admin_conversations_search(query="plan", search_channel_types=["private"])
    assert ([one["name"] for one in found["conversations"]], found["total_count"]) == (["plans"], 1)
    assert error(tomas.conversations_history, channel=id) == "channel_not_found"
    tomas.admin_conversations_convertToPublic(channel_id=id)
    assert client("sam").conversations_history(channel=id)["messages"]
    tomas.admin_conversations_convertToPrivate(channel_id=id)
    tomas.admin_conversations_invite(channel_id=id, user_ids=yard.ref("tomas", "slack"))
    assert tomas.conversations_history(channel=id)["messages"]
    assert (
        error(tomas.admin_conversations_invite, channel_id=id, user_ids=yard.ref("riley", "slack"))
        == "failed_for_some_users"
    )


def test_a_deleted_channel_is_one_change(yard, bot, maya, general, passes):
    maya.admin_conversations_delete(channel_id=yard.ref("sl_engineering"))
    assert error(bot.conversations_info, channel=yard.ref("sl_engineering")) == "channel_not_found"
    assert passes({"removed": "slack.channels", "where": {"name": "engineering"}})
    assert error(maya.admin_conversations_delete, channel_id=general) == "could_not_delete_channel"
    assert error(maya.admin_conversations_create, name="A b", is_private=True, org_wide=True) == "invalid_name"


def test_an_outsider_comes_by_invitation_and_goes_with_their_team(yard, bot, client, maya, person, general):
    riley, id = client("riley-dev"), yard.ref("sl_private")
    assert (
        error(bot.conversations_inviteShared, channel=general, emails="a@b.example") == "cannot_share_mandatory_channel"
    )
    invite = bot.conversations_inviteShared(channel=id, emails="riley@example.net")["invite_id"]
    assert error(riley.conversations_history, channel=id) == "channel_not_found"
    assert error(lambda: person("sam", "acceptInvite", invite_id=invite)) == "invite_not_found"
    person("riley-dev", "acceptInvite", invite_id=invite)
    assert riley.conversations_info(channel=id)["channel"]["is_ext_shared"]
    assert [one["status"] for one in bot.conversations_listConnectInvites()["invites"]] == ["approved"]
    maya.admin_conversations_disconnectShared(channel_id=id)
    assert error(riley.conversations_history, channel=id) == "channel_not_found"
    assert error(maya.admin_conversations_disconnectShared, channel_id=id) == "no_teams_to_disconnect"


def test_an_invitation_to_a_channel_expires(yard, bot, person):
    id = yard.ref("sl_private")
    invite = bot.conversations_inviteShared(channel=id, emails="riley@example.net")["invite_id"]
    yard.advance(days=13)
    assert bot.conversations_info(channel=id)["channel"]["is_pending_ext_shared"]
    yard.advance(days=1)
    assert error(lambda: person("riley-dev", "acceptInvite", invite_id=invite)) == "invite_not_found"
    assert [one["status"] for one in bot.conversations_listConnectInvites()["invites"]] == ["expired"]
    assert not bot.conversations_info(channel=id)["channel"]["is_pending_ext_shared"]


def test_aliases_follow_their_emoji(yard, bot, client, maya):
    assert error(client("sam").admin_emoji_remove, name="shipit") == "not_an_admin"
    maya.admin_emoji_add(name=":otter:", url="https://images.example/otter.png")
    assert yard.calls[-1]["fetched"] == ["https://images.example/otter.png"]
    maya.admin_emoji_addAlias(name="swim", alias_for="otter")
    maya.admin_emoji_rename(name="otter", new_name="lutra")
    assert bot.emoji_list()["emoji"]["swim"] == "alias:lutra"
    assert error(maya.admin_emoji_addAlias, name="shipit", alias_for="lutra") == "error_name_taken"
    maya.admin_emoji_remove(name="lutra")
    assert list(maya.admin_emoji_list()["emoji"]) == ["shipit"]
