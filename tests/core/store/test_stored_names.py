"""Cards, races and drills are stored as JSON, whose names are part of the data format."""

from pathlib import Path

import msgspec.inspect as kinds

from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card
from lasttake_core.play.referee import RaceRecord
from lasttake_core.study.drill_order import DrillOrder


def stored_names(*labelled):
    """Each tag, field and enum value in the JSON of these types, by its path."""

    def walk(kind, path):
        match kind:
            case kinds.StructType() | kinds.DataclassType():
                if tag := getattr(kind, "tag", None):
                    path += f"<{tag}>"
                for place, field in enumerate(kind.fields):
                    name = place if getattr(kind, "array_like", False) else field.encode_name
                    yield from walk(field.type, f"{path}.{name}")
            case kinds.UnionType():
                for each in kind.types:
                    yield from walk(each, path)
            case kinds.VarTupleType():
                yield from walk(kind.item_type, path)
            case kinds.EnumType():
                yield from (f"{path}={member.value}" for member in kind.cls)
            case kinds.NoneType():
                pass
            case _:
                yield path

    return {name for label, kind in labelled for name in walk(kinds.type_info(kind), label)}


def test_every_released_name_is_still_read():
    released = (Path(__file__).parents[2] / "data" / "stored-names.txt").read_text().split()
    now = stored_names(
        ("card", Card), ("response", Response), ("race", RaceRecord), ("drill", DrillOrder)
    )
    assert set(released) - now == set()
