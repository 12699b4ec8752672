"""The tables of format 2. docs/schema.md says what each column means."""

from sqlite_utils import Database

_DAY = ("day_id", "days", "id")
_SITTING = ("sitting", "sittings", "id")
_ANSWER = ("answer", "answers", "id")

_INDEXES = (
    "sittings_by_plan ON sittings (planned_for)",
    "sittings_by_purpose ON sittings (purpose, variant)",
    "answers_by_day ON answers (day_id)",
    "answers_by_sitting ON answers (sitting)",
    "answers_by_skill ON answers (skill)",
    "answers_with_slips ON answers (skill, slip, day_id) WHERE slip IS NOT NULL",
    """answers_with_estimates ON answers (day_id, skill, estimate, true_chance, roller_pips)
        WHERE estimate IS NOT NULL""",
    "events_by_kind ON events (kind, answer)",
    "events_by_skill ON events (skill)",
    "events_by_sitting ON events (sitting) WHERE sitting IS NOT NULL",
    "notes_by_position ON notes (position)",
)

_VIEWS = {
    "counted_answers": """SELECT *, (SELECT counts_as FROM days WHERE id = day_id) AS day
        FROM answers
        WHERE NOT EXISTS (SELECT 1 FROM events WHERE kind = 'undo' AND answer = answers.id)""",
    "counted_events": """SELECT *, (SELECT counts_as FROM days WHERE id = day_id) AS day
        FROM events
        WHERE NOT EXISTS (
            SELECT 1 FROM events AS undo WHERE undo.kind = 'undo' AND undo.answer = events.answer
        )""",
    "sitting_outcomes": """SELECT *, coalesce(
            (SELECT kind FROM counted_events WHERE sitting = sittings.id ORDER BY id DESC),
            'unfinished'
        ) AS outcome
        FROM sittings""",
}

_TRIGGERS = (
    """tally_answer AFTER INSERT ON answers BEGIN
        INSERT INTO tallies VALUES (
            NEW.day_id, NEW.skill, 1, NEW.correct, NEW.ms IS NOT NULL, coalesce(NEW.ms, 0),
            NEW.equity_lost IS NOT NULL, coalesce(NEW.equity_lost, 0)
        ) ON CONFLICT (day_id, skill) DO UPDATE SET
            answers = answers + 1,
            correct = correct + excluded.correct,
            timed = timed + excluded.timed,
            ms = ms + excluded.ms,
            decisions = decisions + excluded.decisions,
            equity_lost = equity_lost + excluded.equity_lost;
    END""",
    """tally_undo AFTER INSERT ON events WHEN NEW.kind = 'undo' BEGIN
        DELETE FROM tallies
        WHERE (day_id, skill) = (SELECT day_id, skill FROM answers WHERE id = NEW.answer);
        INSERT INTO tallies
        SELECT day_id, skill, count(*), sum(correct), count(ms), total(ms),
            count(equity_lost), total(equity_lost)
        FROM counted_answers
        WHERE (day_id, +skill) = (SELECT day_id, skill FROM answers WHERE id = NEW.answer)
        GROUP BY day_id, +skill;
    END""",
    *(
        f"""{table}_no_{change.lower()} BEFORE {change} ON {table}
        BEGIN SELECT RAISE(ABORT, 'the log is only appended to'); END"""
        for table in ("sittings", "answers", "cards", "events", "races")
        for change in ("UPDATE", "DELETE")
    ),
)


def create(db: Database) -> None:
    _create_log(db)
    _create_sums(db)
    _create_races(db)
    _create_positions(db)
    _table(db, "settings", {"name": str, "value": str, "changed": int}, pk="name")
    # sqlite-utils has no partial indexes, and no triggers.
    for index in _INDEXES:
        db.execute(f"CREATE INDEX {index}")
    for name, sql in _VIEWS.items():
        db.create_view(name, sql)
    for trigger in _TRIGGERS:
        db.execute(f"CREATE TRIGGER {trigger}")


def _table(
    db: Database,
    name: str,
    required: dict[str, type],
    optional: dict[str, type] | None = None,
    *,
    pk: str | tuple[str, ...] = "id",
    links: tuple[tuple[str, str, str], ...] = (),
) -> None:
    columns = required | (optional or {})
    db.create_table(name, columns, pk=pk, not_null=set(required), foreign_keys=list(links))


def _create_log(db: Database) -> None:
    dated: dict[str, type] = {"id": int, "at": str, "day_id": int}
    _table(db, "days", {"id": int, "at": str, "day": str, "counts_as": str}, {"previous": int})
    _table(db, "this_computer", {"id": int, "day_id": int}, links=(_DAY,))
    _table(
        db,
        "sittings",
        dated | {"purpose": str, "planned_for": str, "rules": int, "variant": str},
        links=(_DAY,),
    )
    _table(
        db,
        "answers",
        dated
        | {"sitting": int, "review": int, "mode": str, "skill": str}
        | {"given": str, "expected": str, "correct": int, "hinted": int},
        {"ms": int, "slip": str, "equity_lost": float}
        | {"estimate": float, "true_chance": float, "roller_pips": int, "case_id": str},
        links=(_DAY, _SITTING),
    )
    _table(
        db,
        "cards",
        {"answer": int, "format": int, "responses": str, "card": bytes},
        pk="answer",
        links=(_ANSWER,),
    )
    _table(
        db,
        "events",
        dated | {"kind": str},
        {"skill": str, "value": float, "answer": int, "sitting": int},
        links=(_DAY, _ANSWER, _SITTING),
    )


def _create_sums(db: Database) -> None:
    _table(
        db,
        "schedules",
        {"skill": str, "stability": float, "difficulty": float}
        | {"first_day": str, "last_day": str, "due_day": str, "passes": int, "lapses": int},
        pk="skill",
    )
    _table(
        db,
        "tallies",
        {"day_id": int, "skill": str, "answers": int, "correct": int}
        | {"timed": int, "ms": int, "decisions": int, "equity_lost": float},
        pk=("day_id", "skill"),
    )


def _create_races(db: Database) -> None:
    rated: dict[str, type] = {
        "cube_decisions": int,
        "cube_lost": float,
        "play_decisions": int,
        "play_lost": float,
    }
    dated: dict[str, type] = {"id": int, "at": str, "day_id": int}
    _table(db, "races", dated | rated | {"record": bytes}, links=(_DAY,))
    _table(db, "race_in_play", {"id": int, "record": bytes})
    _table(db, "matches", {"id": str, "player": str, "day": str} | rated)


def _create_positions(db: Database) -> None:
    _table(db, "imports", {"id": int, "at": str, "label": str})
    _table(
        db,
        "positions",
        {"id": str, "xgid": str, "title": str, "source": str}
        | {"redouble": int, "cost": float, "state": str, "changed": int},
        {"played": str, "play": str, "best": str, "import_id": int},
        links=(("import_id", "imports", "id"),),
    )
    _table(
        db,
        "notes",
        {"id": int, "position": str, "text": str, "replaced": int},
        links=(("position", "positions", "id"),),
    )
