"""Rewrites a file of format 2 in format 3, inside the caller's transaction."""

import json

from sqlite_utils import Database

# While a setting of this name exists, the schedules are due to be replayed from the log.
REPLAY_DUE = "replay_due"
# The decks that were on by default in format 2 and no longer are, by course.
_COURSES = (
    ("high-fives", "over-the-board"),
    ("endings", "pips-and-rolls", "adjusted-counts", "checker-play", "epc"),
    ("match-score",),
)


def convert(db: Database) -> None:
    _give_each_choice_its_own_time(db)
    _tie_matches_to_imports(db)
    _keep_courses_begun(db)
    _create_sets(db)
    db.execute("CREATE INDEX answers_in_checks ON answers (day_id) WHERE mode = 'check'")
    # Format 2's schedules let credit cancel a failed review.
    if db.table("schedules").count:
        db.table("settings").insert({"name": REPLAY_DUE, "value": "true", "changed": 0})


def _give_each_choice_its_own_time(db: Database) -> None:
    settings = db.table("settings")
    for row in list(settings.rows_where("name IN ('switches', 'player_names')")):
        # Only the last change to any of them is known. In seconds, not microseconds, it still
        # orders two old files, but yields to any choice whose time is exact.
        changed = row["changed"] // 1_000_000
        settings.insert_all(
            {"name": f"{row['name']}.{key}", "value": json.dumps(on), "changed": changed}
            for key, on in _entries(row["value"]).items()
        )
        settings.delete(row["name"])


def _entries(stored: str) -> dict[object, object]:
    """Format 2 passed over a value that it could not use, and so does this."""
    try:
        value = json.loads(stored)
        return value if isinstance(value, dict) else dict.fromkeys(value, True)
    except (ValueError, TypeError):
        return {}


def _keep_courses_begun(db: Database) -> None:
    """Their decks are switched on, but yield to any choice that the player has made anywhere."""
    begun = {row["skill"].partition(".")[0] for row in db.table("schedules").rows}
    decks = (deck for course in _COURSES if begun.intersection(course) for deck in course)
    rows = ({"name": f"switches.{deck}", "value": "true", "changed": -1} for deck in decks)
    db.table("settings").insert_all(rows, ignore=True)


def _tie_matches_to_imports(db: Database) -> None:
    matches = db.table("matches")
    matches.add_column("import_id", int)
    for column in ("undone", "changed"):
        matches.add_column(column, int, not_null_default=0)
    # Format 2 did not say which import a match came in, but often only one names its player.
    naming = """FROM positions WHERE (
        instr(source, player || ' v ') = 1 OR instr(source, ' v ' || player || ', game '))"""
    db.execute(
        f"""UPDATE matches SET
            import_id = (SELECT iif(count(DISTINCT import_id) = 1, max(import_id), NULL)
                {naming} AND state = 'saved'),
            undone = (SELECT coalesce(min(state = 'undone'), 0) {naming})"""
    )
    # Nor did undoing an import take its name away.
    db.execute(
        """UPDATE settings SET value = 'false', changed = changed + 1 WHERE name IN (
            SELECT 'player_names.' || player FROM matches GROUP BY player HAVING min(undone))"""
    )


def _create_sets(db: Database) -> None:
    sets = {"id": str, "name": str, "named": int, "sequence": str, "deleted": int, "changed": int}
    db.create_table("sets", sets | {"import_id": int}, pk="id", not_null=set(sets))
    problems: dict[str, type] = {"id": str, "set_id": str, "position": str, "xgid": str}
    problems |= {"removed": int, "changed": int}
    links = [("set_id", "sets", "id"), ("position", "positions", "id")]
    db.create_table("problems", problems, pk="id", not_null=set(problems), foreign_keys=links)
    db.table("notes").add_column("import_id", int)
