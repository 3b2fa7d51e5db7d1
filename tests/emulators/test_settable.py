"""What a call can set shows in a diff, as a change in its own right."""

import pytest
from sqlalchemy.orm import class_mapper

from twinyard.emulators.core.twin import twins

_DISCOUNTED = "checkout_sessions invoice_items invoice_lines invoices subscription_items subscriptions"
EXCUSED = {
    # Each discount is an object that shows what was done to it, and a charge's source is its payment method.
    "stripe": {*(f"{plural}.discounts" for plural in _DISCOUNTED.split()), "charges.source_id"},
    # These parameters are only compared.
    "slack": {"channels.team_id", "views.hash"},
}


@pytest.mark.parametrize("service", EXCUSED)
def test_a_column_that_is_named_as_a_parameter_is_a_field_and_no_bookkeeping(service):
    api = twins()[service].api
    kinds, catalogue = {f"{service}.{kind.plural}": kind for kind in api.kinds}, api.catalogue()["kinds"]
    hidden = set()
    for operation in api.operations.values():
        if not (operation.writes and operation.kind) or catalogue[operation.kind]["bookkeeping"]:
            continue
        kind, fields = kinds[operation.kind], catalogue[operation.kind]["fields"]
        own = {name: path for name, path in kind.paths.items() if not fields[name]["bookkeeping"]}
        shown = {*own, *(path.column.name for path in own.values())}
        for column in class_mapper(kind.model).local_table.c:
            if {column.name, column.name.removesuffix("_id")} & {
                *operation.parameters.names
            } and column.name not in shown:
                hidden.add(f"{kind.plural}.{column.name}")
    assert hidden == EXCUSED[service]
