"""An edit operation as a short sentence for the artist."""

from __future__ import annotations

from typing import Any, Mapping, Sequence

_NAMES_SHOWN = 5
_STEP_CHARS = 160
_TARGET_KEYS = ("op", "kind", "name", "where", "owner", "owner_kind")

# For an op, the field that belongs in the sentence itself, and the sentence.
_SENTENCES = {
    "create": ("type", "Create {value} {items}"),
    "rename": ("new_name", "Rename {items} to {value}"),
    "parent": ("parent", "Parent {items} to {value}"),
    "aim": ("target", "Aim {items} at {value}"),
    "assign_material": ("material", "Give {items} the material {value}"),
}


def in_words(operation: Mapping[str, Any], names: Sequence[str]) -> str:
    """`names` are those of the items that it reached."""
    op, kind, owner = operation["op"], operation.get("kind"), operation.get("owner")
    named = operation["name"] if op == "rename" and operation.get("name") else some_names(names)
    items = " ".join(filter(None, [kind and kind != "object" and _spaced(kind), named, owner and f"of {owner}"]))
    fields = {key: value for key, value in operation.items() if key not in _TARGET_KEYS}
    fields.update(fields.pop("settings", None) or {})
    if "attribute" in fields:
        fields = {fields.pop("attribute"): fields.pop("value", ""), **fields}
    key, sentence = _SENTENCES.get(op, ("", ""))
    if key in fields:
        text = sentence.format(items=items, value=_value(fields.pop(key)))
    else:
        text = f"{_spaced(op).capitalize()} {items}"
    text += f": {_value(fields)}" if fields else ""
    return text if len(text) <= _STEP_CHARS else f"{text[: _STEP_CHARS - 1]}…"


def some_names(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return (", ".join(names[:_NAMES_SHOWN]) or "nothing") + more


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{_spaced(key)} {_value(each)}".strip() for key, each in value.items())
    if isinstance(value, (list, tuple)):
        return f"({', '.join(map(_value, value))})"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return f"{value:g}"
    return "nothing" if value is None else str(value)


def _spaced(name: str) -> str:
    return name.replace("_", " ")
