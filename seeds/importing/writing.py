"""A seed as YAML that a person would have written."""

from typing import Any

import yaml

from .draft import Item, Json, Verbatim

_SHORT = 90


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def text(self, value: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", str(value), "|" if "\n" in value else None)

    def mapping(self, value: Json) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", value.items(), _fits([*value, *value.values()]))

    def sequence(self, value: list[Any]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", value, _fits(value))


def _fits(values: list[Any]) -> bool:
    """On one line. No two entries share one, so a line says which entry was refused."""
    flat = not any(isinstance(value, dict | list) or "\n" in str(value) for value in values)
    return flat and sum(len(str(value)) + 2 for value in values) <= _SHORT


for _type, _represent in (
    (str, _Dumper.text),
    (Verbatim, _Dumper.text),
    (dict, _Dumper.mapping),
    (Item, _Dumper.mapping),
    (list, _Dumper.sequence),
):
    _Dumper.add_representer(_type, _represent)  # type: ignore[arg-type]


def write(seed: Json) -> str:
    return yaml.dump(seed, Dumper=_Dumper, allow_unicode=True, width=2**20)
