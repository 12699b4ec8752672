"""Searching and sorting the saved positions."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum

from lasttake_core.matches.names import name_key
from lasttake_core.store.records import PositionRecord

_NUMBER = re.compile("[0-9]+")


class Order(StrEnum):
    COST = "Costliest first"
    LENGTH = "Shortest race first"
    PLAYED = "By what you played"
    SOURCE = "By match"


def _pips(position: PositionRecord) -> list[int]:
    return [int(count) for count in _NUMBER.findall(position.title)[:2]]


_KEYS: dict[Order, Callable[[PositionRecord], tuple[object, ...]]] = {
    Order.COST: lambda each: (-each.cost,),
    Order.LENGTH: lambda each: tuple(_pips(each)),
    Order.PLAYED: lambda each: (not each.played, not each.play, each.played_label),
    Order.SOURCE: lambda each: (not each.source, name_key(each.source)),
}


def browsed(positions: Iterable[PositionRecord], search: str, order: Order) -> list[PositionRecord]:
    """Those that have every word of the search somewhere, in any case."""
    words = name_key(search).split()

    def is_found(each: PositionRecord) -> bool:
        parts = each.title, each.played_label, each.best_label, each.note, each.source
        text = name_key(" ".join(parts))
        return all(word in text for word in words) or search.strip() in (each.xgid, each.xgid[5:])

    return sorted(filter(is_found, positions), key=_KEYS[order])
