"""Python names described as plain data, and what a change to them would break."""

import dataclasses
import inspect
from enum import Enum

_POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
_VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")
_LOOSENED = {(kind, "POSITIONAL_OR_KEYWORD") for kind in ("POSITIONAL_ONLY", "KEYWORD_ONLY")}


def describe(thing):
    # A cached function is called as the one that it wraps.
    thing = inspect.unwrap(thing)
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        return {"parameters": _parameters(thing)}
    if hasattr(thing, "__origin__"):
        return {}  # A type alias need only exist.
    return _class(thing) if inspect.isclass(thing) else {"value": _value(thing)}


def _class(kind):
    if issubclass(kind, Enum):
        described = {"members": {name: _value(m.value) for name, m in kind.__members__.items()}}
    elif fields := _fields(kind):
        described = {
            "fields": fields,
            "parameters": _parameters(kind),
            "dataclass": dataclasses.is_dataclass(kind),
            "hashable": kind.__hash__ is not None,
        }
    else:
        described = {}
    ours = [base for base in kind.__mro__ if base.__module__.startswith("lasttake")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    names -= {*_fields(kind), *described.get("members", ())}
    return {
        **described,
        "bases": [base.__name__ for base in kind.__mro__[1:] if _is_promised(base)],
        "attributes": {name: _attribute(getattr(kind, name)) for name in sorted(names)},
    }


def _is_promised(base):
    """Those that a caller would catch or test for, and that every Python has."""
    return issubclass(base, Exception) or base in (str, int, tuple, Enum)


def _attribute(thing):
    return {"property": True} if inspect.isdatadescriptor(thing) else describe(thing)


def _fields(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "__struct_fields__", ()))


def _parameters(function):
    return [
        {"name": each.name, "kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": _value(each.default)})
        for each in inspect.signature(function).parameters.values()
    ]


def _value(value):
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if fields := _fields(type(value)):
        return {name: _value(getattr(value, name)) for name in fields}
    return repr(value)


def breaks(old, new, place):
    """Each way in which a caller written for `old` could fail with `new`."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new:
            yield f"{place} was {old}, and is {new}"
        return
    for key, was in old.items():
        if key not in new:
            yield f"{place} has lost {key}"
        elif key == "parameters":
            yield from _broken_calls(was, new[key], place)
        elif key == "fields":
            yield from breaks(was, new[key][: len(was)], f"{place}.{key}")
        elif key == "bases":
            yield from (f"{place} is no {base}" for base in was if base not in new[key])
        elif was is not False:
            yield from breaks(was, new[key], f"{place}.{key}")


def _broken_calls(old, new, place):
    added = {each["name"]: (index, each) for index, each in enumerate(new)}
    for index, was in enumerate(old):
        name = was["name"]
        if name not in added:
            yield f"{place} has lost the parameter {name}"
            continue
        new_index, now = added.pop(name)
        if was["kind"] in _POSITIONAL and new_index != index:
            yield f"{place} has moved the parameter {name}"
        if (was["kind"], now["kind"]) in _LOOSENED:
            now = {**now, "kind": was["kind"]}
        yield from breaks(was, now, f"{place}({name})")
    for name, (_, now) in added.items():
        if "default" not in now and now["kind"] not in _VARIADIC:
            yield f"{place} now requires {name}"
