"""What the last write did, as the journal has it."""


def last_write(yard):
    return next(call for call in reversed(yard.calls) if call["may"] != ["READ"])


def effects(yard):
    return {effect["effect"] for effect in last_write(yard)["effects"]}


def stated(yard, effect):
    """The resources of one effect."""
    return [one["resource"] for one in last_write(yard)["effects"] if one["effect"] == effect]


def written(yard, kind):
    """The change to the one object of a kind that it touched."""
    call = last_write(yard)
    [change] = [one for one in call["changes"] if one["kind"] == f"{call['service']}.{kind}"]
    return change


def after(yard, kind):
    return written(yard, kind)["after"]
