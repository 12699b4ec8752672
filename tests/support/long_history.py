"""Years of made-up study, written in bulk through the real tables and their triggers."""

import sqlite3
import zlib
from contextlib import closing
from datetime import timedelta
from itertools import count
from random import Random

import msgspec

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.skill import Kind
from lasttake_core.decks import my_positions
from lasttake_core.decks.curriculum import DECKS
from lasttake_core.notation import write_xgid
from lasttake_core.store import formats
from lasttake_core.store.records import RULES, PositionRecord, id_after
from support.cards import right_responses
from support.study import open_learner

EXAM_SKILL = "over-the-board.whole"
DAYS = 5 * 365
SKILLS = {skill.id: skill for deck in DECKS for skill in deck.skills}


def real_cards():
    """One card of each skill, so that rows have their true size."""
    return {skill_id: prepare(skill, 1) for skill_id, skill in SKILLS.items()}


def write_history(folder, now, cards, answers, positions=0):
    """Five years to yesterday, with one day in twelve missed and an exam every fortnight."""
    rng = Random(answers)
    learner = open_learner(folder.path, lambda: now)
    with closing(learner.store) as store:
        saved = _save_positions(store, now, cards[EXAM_SKILL], positions)
        with closing(sqlite3.connect(folder.database)) as db:
            db.execute("PRAGMA synchronous = OFF")
            writer = _Writer(db, rng, {**cards, **dict.fromkeys(saved, cards[EXAM_SKILL])})
            days = [ago for ago in range(DAYS, 0, -1) if ago == 1 or rng.random() > 1 / 12]
            for place, ago in enumerate(days, 1):
                evening = (now - timedelta(days=ago)).replace(hour=19, microsecond=0)
                writer.study(evening, answers * place // len(days), saved, exam=ago % 14 == 0)
                if place % 50 == 0:
                    db.commit()
            db.commit()
        store.put_schedules(learner.replayed())


def _save_positions(store, now, card, positions):
    xgid, title = write_xgid(card.situation), my_positions.title(card.situation)
    records = [
        PositionRecord(
            f"{n:016x}", xgid, title, "", "Hare v Tortoise, game 1", CubeAction.TAKE, n / 20_000
        )
        for n in range(positions)
    ]
    for start in range(0, positions, 10):
        store.positions.add_import(now, "match.mat", records[start : start + 10])
    return [my_positions.skill_id(record.id) for record in records]


class _Writer:
    def __init__(self, db, rng, cards):
        self._db, self._rng, self._cards = db, rng, cards
        self._blobs = {id: zlib.compress(msgspec.json.encode(cards[id])) for id in SKILLS}
        self._reviews = count(1)
        self._answers = self._last_id = 0
        self._day = None
        self._whole_tasks = [id for id, skill in SKILLS.items() if skill.whole_task]

    def study(self, at, until, saved, *, exam):
        rng, self._at = self._rng, at
        day = at.date().isoformat()
        self._day = self._insert("days", day, day, self._day)
        self._db.execute("REPLACE INTO this_computer VALUES (1, ?)", [self._day])
        if exam:
            self._sitting = self._insert("sittings", self._day, "exam", day, RULES, "general")
            self._event("completed", None, None, self._review(EXAM_SKILL, "exam", 8))
        self._sitting = self._insert("sittings", self._day, "study", day, RULES, "")
        for skill_id in rng.sample(saved, 3) if saved else ():
            self._review(skill_id, "review", 3)
        while self._answers < until:
            if rng.random() < 0.5:
                skill = SKILLS[rng.choice(list(SKILLS))]
                self._review(skill.id, "review", 1 if skill.kind is Kind.FACT else 4)
            else:
                self._review(rng.choice(self._whole_tasks), "speed", 3)

    def _insert(self, table, *columns):
        self._last_id = id_after(self._last_id, self._at, self._rng.getrandbits(20))
        row = (self._last_id, self._at.isoformat(), *columns)
        self._db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        return self._last_id

    def _event(self, kind, skill_id, value, answer):
        sitting = self._sitting if kind == "completed" else None
        self._insert("events", self._day, kind, skill_id, value, answer, sitting)

    def _review(self, skill_id, mode, length):
        """Returns the id of its last answer."""
        review = next(self._reviews)
        misses = sum(not self._answer(review, mode, skill_id) for _ in range(length))
        last = self._last_id
        if mode == "review":
            self._event("rating", skill_id, max(1, 3 - misses), last)
        if mode != "exam" and self._rng.random() < 0.02:
            self._event("undo", skill_id, None, last)
        return last

    def _answer(self, review, mode, skill_id):
        rng, card = self._rng, self._cards[skill_id]
        right = rng.random() < 0.85
        slip = rng.choice(card.slips).id if card.slips and not right else None
        lost = estimate = truth = None
        if card.quantity.startswith("cube"):
            lost = 0.0 if right else rng.expovariate(15)
        asked = (card.answer, *(part.answer for part in card.lead_in))
        if card.truth and any(getattr(answer, "chance_of", None) for answer in asked):
            truth = round(rng.uniform(30, 95), 3)
            estimate = round(truth + rng.gauss(-1, 3))
        self._answers += 1
        said, ms = str(card.answer), round(rng.lognormvariate(9, 0.5))
        row = (self._day, self._sitting, review, mode, skill_id, said, said, right, False, ms)
        row += (slip, lost, estimate, truth, rng.randrange(30, 130) if card.pips else None, None)
        responses = msgspec.json.encode(right_responses(card)).decode()
        stored = (
            self._insert("answers", *row),
            formats.VERSION,
            responses,
            self._blobs[card.skill],
        )
        self._db.execute("INSERT INTO cards VALUES (?, ?, ?, ?)", stored)
        return right
