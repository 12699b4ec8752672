"""The syntax of the Smart Game Format: the main line of each game tree, without recursion."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct, field

from lasttake_core.notation.errors import check_game_size

_TOKEN = re.compile(r"[(;\s]++|\)++|[A-Z]++|\[([^\]\\]*+(?:\\.[^\]\\]*+)*+)\]?", re.DOTALL)
_NEXT_GAME = "(;FF[4"
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)


class Node(Struct, frozen=True):
    line: int
    properties: dict[str, list[str]] = field(default_factory=dict)

    def value(self, name: str) -> str:
        return self.properties.get(name, [""])[0]


class Tree(Struct, frozen=True):
    nodes: list[Node]
    is_complete: bool


def trees(text: str, start: int, wanted: Collection[str]) -> Iterator[Tree]:
    """Each game from `start` on, with only the wanted properties.

    A game begins at a node that has `GM` or `MI`, and its main line ends at the first closing
    bracket. Counting brackets instead would let one lost bracket spoil every later game.
    """
    game: list[Node] = []
    for node in _nodes(text, start, {"GM", "MI", *wanted}):
        if node is None or node.properties.keys() & {"GM", "MI"}:
            if game:
                yield Tree(game, is_complete=node is None)
            game = [node] if node else []
        elif game:
            game.append(node)
            check_game_size(len(game))
    if game:
        yield Tree(game, is_complete=False)


def _nodes(text: str, start: int, wanted: Collection[str]) -> Iterator[Node | None]:
    """The nodes that have a wanted property, and None for a closing bracket."""
    node: Node | None = None
    name, line, counted = "", 1, 0
    for token in _TOKEN.finditer(text, start):
        if token[1] is None:
            closes = token[0][0] == ")"
            if node and (closes or ";" in token[0]):
                yield node
                node = None
            if closes:
                yield None
            if not token[0].isspace():
                name = token[0]
        elif token[1].endswith(_NEXT_GAME):
            node = None  # The value was never closed, and has run into the next game.
        elif name in wanted:
            if node is None:
                line += text.count("\n", counted, token.start())
                node, counted = Node(line), token.start()
            node.properties.setdefault(name, []).append(_ESCAPE.sub(r"\1", token[1]))
    if node:
        yield node
