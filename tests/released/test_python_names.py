"""A program written for the released Python names still works."""

from dataclasses import make_dataclass
from importlib import import_module

import pytest

from released.python_names import breaks, describe
from released.record import released


@pytest.mark.parametrize("name", released("python"))
def test_a_module_keeps_its_released_names(name):
    module = import_module(name)
    for then in released("python")[name]:
        now = {each: describe(getattr(module, each)) for each in then if hasattr(module, each)}
        assert list(breaks(then, now, name)) == []


@pytest.mark.parametrize("name", ["lasttake_core.notation", "lasttake_core.solver"])
def test_a_package_still_exports_them(name):
    assert set().union(*released("python")[name]) <= set(import_module(name).__all__)


@pytest.mark.parametrize(
    ("changed", "is_safe"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a, b=1, d=0, *, c=2, **more: 0, True),
        (lambda a=0, b=1, c=2: 0, True),
        (lambda a, b=1, *, c=2, d: 0, False),
        (lambda a, d=0, b=1, *, c=2: 0, False),
        (lambda z, b=1, *, c=2: 0, False),
        (lambda a, b=5, *, c=2: 0, False),
        (lambda a, b, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (7, False),
    ],
)
def test_only_a_change_that_breaks_a_call_is_reported(changed, is_safe):
    found = list(breaks(describe(lambda a, b=1, *, c=2: 0), describe(changed), "f"))
    assert (not found) == is_safe


@pytest.mark.parametrize(
    ("fields", "is_safe"),
    [(["a", "b", ("c", int, 0)], True), (["a", "b", "c"], False), (["b", "a"], False)],
)
def test_a_field_may_be_added_only_last_and_with_a_default(fields, is_safe):
    old, new = (describe(make_dataclass("Pair", each)) for each in (["a", "b"], fields))
    assert (not list(breaks(old, new, "Pair"))) == is_safe
