"""Players go by name, so a new name has to reach every place that holds the old one."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

Player = Annotated[str, "a player's name"]
"""The type of every such place in a plan, a state or a fact. A card or a prop that reads the same is left alone."""

Record = TypeVar("Record")


def renamed(record: Record, names: Mapping[str, str]) -> Record:
    """A dataclass with new names for old, however deeply they lie in tuples, mappings and other dataclasses."""

    def walk(value: Any, kind: Any) -> Any:
        parts = get_args(kind)
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{name: walk(getattr(value, name), hint) for name, hint in _hints(type(value))})
        if kind == Player:
            return names.get(value, value)
        if value is None or not parts:
            return value
        if get_origin(kind) in (Union, UnionType):
            return walk(value, parts[0])
        if isinstance(value, Mapping):
            return {walk(key, parts[0]): walk(item, parts[1]) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(walk, value, parts[:1] * len(value) if parts[-1] is ... else parts))
        return value

    copy: Record = walk(record, None) if names else record
    return copy


@cache
def _hints(kind: Any) -> tuple[tuple[str, Any], ...]:
    hints = get_type_hints(kind, include_extras=True)
    return tuple((field.name, hints[field.name]) for field in fields(kind))
