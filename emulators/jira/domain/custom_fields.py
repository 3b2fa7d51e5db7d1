"""Custom fields: their types, their options, and what each takes as a value."""

import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import func, select

from ...core import PUBLISH, WRITE, Call, in_utc
from ...core.urls import is_web_url
from ..errors import BadFields, BadRequest, found
from ..models import CustomField, Issue, Option, User
from ..times import stamp
from . import access, documents, ids, vocabulary

PLUGIN = "com.atlassian.jira.plugin.system.customfieldtypes"
STORY_POINTS = 10016


class Type(NamedTuple):
    item: str
    many: bool = False


TYPES = {
    **dict.fromkeys(("textfield", "textarea", "url"), Type("string")),
    **dict.fromkeys(("select", "radiobuttons"), Type("option")),
    **dict.fromkeys(("multiselect", "multicheckboxes"), Type("option", many=True)),
    "float": Type("number"),
    "datepicker": Type("date"),
    "datetime": Type("datetime"),
    "labels": Type("string", many=True),
    "userpicker": Type("user"),
    "multiuserpicker": Type("user", many=True),
}


def install(call: Call) -> None:
    call.add(CustomField(id=10015, name="Start date", type="datepicker"))
    call.add(CustomField(id=STORY_POINTS, name="Story Points", type="float"))
    flag = Option(id=10019, name="Impediment", disabled=False)
    call.add(CustomField(id=10021, name="Flagged", type="multicheckboxes", options=[flag]))


def every(call: Call) -> Sequence[CustomField]:
    if CustomField not in call.memo:
        call.memo[CustomField] = call.db.scalars(select(CustomField).order_by(CustomField.id)).unique().all()
    held: Sequence[CustomField] = call.memo[CustomField]
    return held


def find(call: Call, key: str) -> CustomField:
    return found(next((one for one in every(call) if one.key == key), None), "The custom field was not found.")


def create(call: Call, name: str, type: str, description: str = "") -> CustomField:
    call.effect(WRITE | PUBLISH, resource=name)
    access.site_admin(call)
    vocabulary.check_name(every(call), None, name, "custom field")
    if type not in TYPES:
        raise BadFields(type="Invalid custom field type specified.")
    field = vocabulary.add(call, CustomField, name, type=type, description=description)
    del call.memo[CustomField]
    return field


def save_option(call: Call, field: CustomField, held: Option | None, value: str, disabled: bool) -> Option:
    call.effect(WRITE | PUBLISH, resource=field.name)
    access.site_admin(call)
    if TYPES[field.type].item != "option":
        raise BadRequest("The custom field doesn't support options.")
    vocabulary.check_name(field.options, held, value, "custom field option")
    if held is None:
        return call.add(Option(id=call.ids.number("option", 10099), field=field, name=value, disabled=disabled))
    if value != held.name:
        for issue in call.all(select(Issue).where(stored(field).is_not(None))):
            old = issue.custom[field.name]
            renamed = [value if one == held.name else one for one in (old if isinstance(old, list) else [old])]
            issue.custom = issue.custom | {field.name: renamed if isinstance(old, list) else renamed[0]}
    held.name, held.disabled = value, disabled
    return held


def stored(field: CustomField) -> Any:
    """An issue's value, in SQL. A path into the JSON could not spell every name."""
    each = func.json_each(Issue.custom).table_valued("key", "value")
    return select(each.c.value).where(each.c.key == field.name).correlate(Issue).scalar_subquery()


def free_text(call: Call) -> Any:
    """All that an issue has in fields of text, in SQL."""
    each = func.json_each(Issue.custom).table_valued("key", "value")
    names = [field.name for field in every(call) if field.type in ("textfield", "textarea")]
    return select(func.group_concat(each.c.value, "\n")).where(each.c.key.in_(names)).correlate(Issue).scalar_subquery()


def read(call: Call, field: CustomField, given: Any) -> Any:
    """What is stored for a value as the API takes it. None empties the field."""
    if given in (None, "", []):
        return None
    if not TYPES[field.type].many:
        return _item(call, field, given)
    if not isinstance(given, list):
        raise BadFields(**{field.key: f"Specify the value for {field.name} in an array"})
    return list(dict.fromkeys(_item(call, field, one) for one in given))


def _item(call: Call, field: CustomField, given: Any) -> Any:
    item, keys = TYPES[field.type].item, given if isinstance(given, dict) else {}
    if item == "option":
        for option in field.options:
            if not option.disabled and (ids.number(keys.get("id")) == option.id or keys.get("value") == option.name):
                return option.name
        problem = f"Specify a valid 'id' or 'value' for {field.name}"
    elif item == "user":
        if user := call.get(User, str(keys.get("accountId") or keys.get("id"))):
            return user.handle
        problem = f"Specify a valid value for {field.name}"
    elif item == "number":
        if type(given) in (int, float) and math.isfinite(given) and abs(given) <= 1e14:
            return int(given) if given == int(given) else given
        problem = "Operation value must be a number"
    elif item in ("date", "datetime"):
        with suppress(ValueError, TypeError, OverflowError):
            if item == "date":
                return date.fromisoformat(given).isoformat()
            if (moment := datetime.fromisoformat(given)).tzinfo:
                return stamp(in_utc(moment))
        problem = f"Error parsing date string: {given}"
    elif field.type == "textarea":
        return given if documents.read(given, field.key) else None
    elif not isinstance(given, str):
        problem = "Operation value must be a string"
    elif len(given) > 255:
        problem = "The entered text is too long. It exceeds the allowed limit of 255 characters."
    elif field.type == "url" and not is_web_url(given):
        problem = "Not a valid URL"
    elif field.type == "labels" and given.split() != [given]:
        problem = f"The label '{given}' contains spaces which is invalid."
    else:
        return given
    raise BadFields(**{field.key: problem})
