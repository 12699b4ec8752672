from pathlib import Path

from lasttake_core.collection.csv_export import COLUMNS
from lasttake_core.store import formats
from lasttake_core.store.records import EventKind, Mode, Purpose

DOCS = Path(__file__).parents[3] / "docs"
PAGE = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("data.md", "schema.md"))


def test_the_page_gives_every_column_of_every_table():
    for table, column in formats.parts_of(formats.VERSION):
        if column:
            (row,) = (line for line in PAGE.splitlines() if line.startswith(f"| `{table}` |"))
            assert f"`{column}`" in row


def test_the_page_gives_every_event_mode_and_csv_column():
    assert [
        name for name in (*EventKind, *Mode, *Purpose, *COLUMNS) if f"`{name}`" not in PAGE
    ] == []
