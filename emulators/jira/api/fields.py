"""Fields, and the options of custom ones. Each custom field has one context, for every project and type."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field as Limit
from sqlalchemy import select
from typing_extensions import TypedDict

from ...core import PUBLISH, Call, Unsupported
from ..declaration import REST, api
from ..domain import access, custom_fields, fields, ids, jql
from ..domain.fields import Field
from ..errors import BadRequest, NotFound
from ..models import CustomField, Issue, Label, Option
from ..paging import Page, cut, linked
from ..scopes import CONFIGURE, READ_WORK
from .formats import Names, link

_OPTIONS = f"{REST}/field/{{fieldId}}/context/{{contextId}}/option"
_LACKING = (
    "cascadingselect",
    "grouppicker",
    "multigrouppicker",
    "project",
    "version",
    "multiversion",
    "readonlyfield",
    "importid",
)


class GivenOption(TypedDict):
    id: NotRequired[int]
    value: NotRequired[str]
    disabled: NotRequired[bool]


Options = Annotated[list[GivenOption], Limit(min_length=1, max_length=1000)]


@api.renders(Option)
def render_option(call: Call, option: Option) -> dict[str, Any]:
    """As an issue has it."""
    return {"self": link(call, f"customFieldOption/{option.id}"), "value": option.name, "id": str(option.id)}


def _configured(option: Option) -> dict[str, Any]:
    return {"id": str(option.id), "value": option.name, "disabled": option.disabled}


def _details(field: Field) -> dict[str, Any]:
    return {
        "id": field.id,
        "key": field.id,
        "name": field.name,
        **({"untranslatedName": field.name} if field.plugin else {}),
        "custom": bool(field.plugin),
        **{trait: trait[0] in field.traits for trait in ("orderable", "navigable", "searchable")},
        "clauseNames": field.clause_names,
        **({"schema": field.schema} if field.schema else {}),
    }


def _context_id(field: CustomField) -> str:
    return str(field.id + 100)


def _in_context(call: Call, field_id: str, context_id: str) -> CustomField:
    access.site_admin(call)
    if _context_id(field := custom_fields.find(call, field_id)) != context_id:
        raise NotFound("The custom field context was not found.")
    return field


@api.get(f"{REST}/field", id="getFields", scope=READ_WORK)
def list_fields(call: Call) -> list[dict[str, Any]]:
    return [_details(field) for field in fields.every(call).values() if access.viewer(call) or not field.plugin]


@api.get(f"{REST}/field/search", id="getFieldsPaginated", scope=READ_WORK)
def search_fields(
    call: Call, page: Page, type: Literal["custom", "system"] | None = None, id: Names = (), query: str = ""
) -> dict[str, Any]:
    access.caller(call)
    about = {field.key: field.description for field in custom_fields.every(call)}
    found = [
        {"id": one.id, "name": one.name, "schema": one.schema, "description": about.get(one.id, "")}
        for one in fields.every(call).values()
        if one.schema
        and type in (None, "custom" if one.plugin else "system")
        and (not id or one.id in id)
        and query.lower() in f"{one.name}\n{about.get(one.id, '')}".lower()
    ]
    return linked(call, cut(found, page))


@api.post(f"{REST}/field", id="createCustomField", scope=CONFIGURE, effect=PUBLISH, status=201)
def create_field(
    call: Call, name: str = "", type: str = "", description: str = "", searcher_key: str | None = None
) -> dict[str, Any]:
    """Every field can be searched, in the one way that fits its type."""
    if (short := type.removeprefix(f"{custom_fields.PLUGIN}:")) in _LACKING:
        raise Unsupported(f"custom fields of the type {short}")
    return _details(fields.of(custom_fields.create(call, name, "" if short == type else short, description)))


@api.get(f"{REST}/field/{{fieldId}}/context", id="getContextsForField", scope=CONFIGURE)
def list_contexts(call: Call, field_id: str, page: Page) -> dict[str, Any]:
    access.site_admin(call)
    field = custom_fields.find(call, field_id)
    context = {
        "id": _context_id(field),
        "name": f"Default Configuration Scheme for {field.name}",
        "description": "",
        "isGlobalContext": True,
        "isAnyIssueType": True,
    }
    return linked(call, cut([context], page))


@api.get(_OPTIONS, id="getOptionsForContext", scope=CONFIGURE)
def list_options(
    call: Call, field_id: str, context_id: str, page: Page, option_id: int | None = None, only_options: bool = False
) -> dict[str, Any]:
    found = [_configured(one) for one in _in_context(call, field_id, context_id).options if option_id in (None, one.id)]
    return linked(call, cut(found, page))


@api.post(_OPTIONS, id="createCustomFieldOption", scope=CONFIGURE, effect=PUBLISH)
def create_options(call: Call, field_id: str, context_id: str, options: Options) -> dict[str, Any]:
    field = _in_context(call, field_id, context_id)
    made = [
        custom_fields.save_option(call, field, None, one.get("value", ""), one.get("disabled", False))
        for one in options
    ]
    return {"options": [*map(_configured, made)]}


@api.put(_OPTIONS, id="updateCustomFieldOption", scope=CONFIGURE, effect=PUBLISH)
def update_options(call: Call, field_id: str, context_id: str, options: Options) -> dict[str, Any]:
    field, changed = _in_context(call, field_id, context_id), []
    for one in options:
        if (held := next((option for option in field.options if option.id == one.get("id")), None)) is None:
            raise BadRequest(f"The option with id {one.get('id')} was not found.")
        changed.append(
            custom_fields.save_option(
                call, field, held, one.get("value", held.name), one.get("disabled", held.disabled)
            )
        )
    return {"options": [*map(_configured, changed)]}


@api.get(f"{REST}/customFieldOption/{{id}}", id="getCustomFieldOption", scope=READ_WORK)
def get_option(call: Call, id: str) -> dict[str, Any]:
    if not (access.viewer(call) and (option := ids.row(call, Option, id))):
        raise NotFound(f"A custom field option with id '{id}' does not exist")
    shown = render_option(call, option)
    return {name: shown[name] for name in ("self", "value")}


@api.get(f"{REST}/label", id="getAllLabels", scope=READ_WORK)
def list_labels(call: Call, page: Page) -> dict[str, Any]:
    seen = jql.compile(call, "", access.viewer(call)).where
    names = call.all(select(Label.name).join(Issue).where(seen).distinct().order_by(Label.name))
    return linked(call, cut(names, page))
