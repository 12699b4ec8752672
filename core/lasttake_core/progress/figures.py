"""The figures of the Progress screen and of `lasttake stats`. Field names are JSON keys."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict, mark
from lasttake_core.cards.skill import Kind, Skill, deck_id_of
from lasttake_core.decks import my_positions
from lasttake_core.decks.catalogue import slip_title
from lasttake_core.decks.curriculum import EXAM_TASK
from lasttake_core.formulas.trice import LONGEST_SHORT_RACE
from lasttake_core.progress.changes import MOST_DAYS, Change, compare
from lasttake_core.progress.weaknesses import Weakness, weaknesses
from lasttake_core.solver.decisions import Performance
from lasttake_core.store.log import Log
from lasttake_core.store.races import RaceTotals
from lasttake_core.store.records import AnswerRecord, Scope
from lasttake_core.store.tallies import EstimateBand, ExamRecord, Tally
from lasttake_core.study import exam_history
from lasttake_core.study.agenda import Mastery, forecast, mastery
from lasttake_core.study.learner import Learner
from lasttake_core.wording import name_key

LISTED = 5
CHARTED = 3
MOST_COMPARED = 120
FEWEST_TO_JUDGE = 5
# An estimate further than this from the truth is a slip, and says nothing about bias.
WILD_ESTIMATE = 15
MOST_TREND_POINTS = 92


class Figures(Struct, frozen=True):
    """A rate is None where nothing was measured."""

    answers: int
    accuracy: float | None
    seconds_per_answer: float | None
    equity_lost_per_decision: float | None


class Bias(Struct, frozen=True):
    """How many points too high the trailer's chance is rated, on average."""

    long_race: bool
    answers: int
    points: float

    def __str__(self) -> str:
        races = "long races" if self.long_race else "short races"
        if abs(self.points) < 0.5:
            return f"Your estimates in {races} lean neither way."
        size = round(abs(self.points), 1)
        points = f"{size:g} point{'s' * (size != 1)}"
        return (
            f"You rate the trailer {points} too {'high' if self.points > 0 else 'low'} in {races}."
        )


class SlipTally(Struct, frozen=True):
    skill: str
    id: str
    # Its title.
    slip: str
    times: int


class Timing(Struct, frozen=True):
    """One skill's seconds per answer, against its target."""

    skill: str
    target: float
    # Each point covers up to `days` days from its date.
    seconds: dict[date, float]
    days: int


class MatchMonth(Struct, frozen=True):
    """Field names are JSON keys. One match has too few race decisions to stand alone."""

    month: date
    matches: int
    decisions: int
    pr: float
    # Whether study had begun by the end of it.
    studying: bool


def match_months(learner: Learner, since: date) -> list[MatchMonth]:
    """Of the names that are the player's now."""
    names = set(map(name_key, learner.settings.player_names))
    own = (m for m in learner.store.races.matches(since) if name_key(m.player) in names)
    began = min((each.first_day for each in learner.schedules.values()), default=date.max)
    months = []
    for month, group in groupby(own, lambda match: match.day.replace(day=1)):
        played = list(group)
        rating = Performance(
            sum(match.cube_decisions + match.play_decisions for match in played),
            sum(match.cube_lost + match.play_lost for match in played),
        )
        if rating.pr is not None:
            studying = month >= began.replace(day=1)
            months.append(MatchMonth(month, len(played), rating.decisions, rating.pr, studying))
    return months


class Progress(Struct, frozen=True):
    today: date
    reviews: int
    streak: int
    longest_streak: int
    calendar: dict[date, int]
    decks: dict[str, Figures]
    skills: dict[str, Figures]
    exams: list[ExamRecord]
    estimates: list[EstimateBand]
    bias: list[Bias]
    slips: list[SlipTally]
    mastery: dict[str, Mastery]
    # Skills due today (with the overdue), tomorrow, and so on.
    forecast: list[int]
    # Like for like: the answer to "Am I better?", and the grounds for it.
    headline: str
    sentences: list[str]
    changes: list[Change]
    timings: list[Timing]
    costliest: list[Weakness]
    races: RaceTotals
    real_matches: list[MatchMonth]


def scope_of(today: date, deck: str, skill: str, days: int) -> Scope:
    return Scope(today - timedelta(days=days - 1) if days else date.min, deck, skill)


def progress(learner: Learner, *, deck: str = "", skill: str = "", days: int = 0) -> Progress:
    """For the last `days` days, or for all time; for one deck or skill, or for all."""
    today, tallies = learner.today, learner.store.tallies
    scope = scope_of(today, deck, skill, days)
    by_day = tallies.by_day(scope)
    by_skill = tallies.by_skill(scope)
    skills = {tally.key: _figures([tally]) for tally in by_skill}
    by_deck: dict[str, list[Tally]] = {}
    for tally in by_skill:
        by_deck.setdefault(deck_id_of(tally.key), []).append(tally)
    bands = tallies.estimates(scope, LONGEST_SHORT_RACE, WILD_ESTIMATE)
    decks = [each for each in learner.catalogue.decks.values() if deck in ("", each.id)]
    streak, longest = learner.streaks()
    ends = tallies.ends(_to_compare(learner, scope, by_skill), scope.since, MOST_DAYS)
    comparison = compare(ends, learner.catalogue)
    sat = list(tallies.exams(scope.since).values())
    on_exams = [] if deck or skill else exam_history.sentences(sat)
    charted = _to_chart(learner, comparison.told, ends)
    return Progress(
        today=today,
        reviews=sum(tally.answers for tally in by_skill),
        streak=streak,
        longest_streak=longest,
        calendar={date.fromisoformat(tally.key): tally.answers for tally in by_day},
        decks={name: _figures(group) for name, group in by_deck.items()},
        skills=skills,
        exams=sat,
        estimates=bands,
        bias=_biases(bands),
        slips=[
            SlipTally(each.skill, each.slip, slip_title(each.slip), each.times)
            for each in tallies.slips(scope, LISTED)
        ],
        mastery={each.id: mastery(learner, each) for each in decks},
        forecast=forecast(learner, replace(scope, since=today)),
        headline=comparison.headline,
        sentences=comparison.sentences(learner.catalogue) + on_exams,
        changes=comparison.changes,
        timings=[_timing(learner, scope, each) for each in charted],
        costliest=weaknesses(ends, _to_work_on(learner))[:LISTED],
        races=learner.store.races.totals(scope.since),
        real_matches=match_months(learner, scope.since),
    )


def _figures(tallies: Sequence[Tally]) -> Figures:
    def rate(amounts: Iterable[float], counts: Iterable[int]) -> float | None:
        count = sum(counts)
        return round(sum(amounts) / count, 6) if count else None

    return Figures(
        sum(tally.answers for tally in tallies),
        rate((t.correct for t in tallies), (t.answers for t in tallies)),
        rate((t.ms / 1000 for t in tallies), (t.timed for t in tallies)),
        rate((t.equity_lost for t in tallies), (t.decisions for t in tallies)),
    )


def _trend(by_day: list[Tally], today: date) -> tuple[int, dict[date, Figures]]:
    """By day, by week or by longer spells, counted back from today."""
    span = (today - date.fromisoformat(by_day[0].key)).days + 1 if by_day else 1
    width = 1 if span <= MOST_TREND_POINTS else 7 * -(-span // (7 * MOST_TREND_POINTS))
    spells: dict[date, list[Tally]] = {}
    for tally in by_day:
        back = (today - date.fromisoformat(tally.key)).days
        start = today - timedelta(days=(back // width + 1) * width - 1)
        spells.setdefault(start, []).append(tally)
    return width, {start: _figures(group) for start, group in spells.items()}


def _to_compare(learner: Learner, scope: Scope, by_skill: list[Tally]) -> list[str]:
    """Single facts and saved positions say little of anyone's play, so they must be asked for."""
    most_answered = sorted(by_skill, key=lambda tally: -tally.answers)
    skills = filter(None, (learner.catalogue.skills.get(tally.key) for tally in most_answered))
    return [
        skill.id
        for skill in skills
        if scope.skill or skill.kind is not Kind.FACT
        if scope.deck or scope.skill or skill.deck != my_positions.ID
    ][:MOST_COMPARED]


def _to_chart(learner: Learner, told: list[Change], days: dict[str, list[Tally]]) -> list[Skill]:
    """The skills that are told of, and then those timed on most days, whole tasks first."""
    skills = learner.catalogue.skills
    timed = {id: sum(day.timed > 0 for day in own) for id, own in days.items() if id in skills}
    others = sorted(timed, key=lambda id: (-timed[id], not skills[id].whole_task))
    wanted = dict.fromkeys([*(change.skill for change in told), *others])
    return [skills[id] for id in wanted if timed[id]][:CHARTED]


def _timing(learner: Learner, scope: Scope, skill: Skill) -> Timing:
    by_day = learner.store.tallies.days_of(skill.id, scope.since)
    width, trend = _trend(by_day, learner.today)
    seconds = {
        max(start, date.fromisoformat(by_day[0].key)): figures.seconds_per_answer
        for start, figures in trend.items()
        if figures.seconds_per_answer is not None
    }
    return Timing(skill.id, skill.seconds, seconds, width)


def _to_work_on(learner: Learner) -> dict[str, Skill]:
    """The active skills, less the exam's own until it has been taught."""
    catalogue = learner.catalogue
    untaught = {EXAM_TASK.id} - learner.schedules.keys()
    return {
        id: skill
        for id, skill in catalogue.skills.items()
        if learner.is_active(skill) and id not in untaught
    }


def _biases(bands: list[EstimateBand]) -> list[Bias]:
    biases = []
    for long_race in (True, False):
        own = [band for band in bands if band.long_race == long_race]
        answers = sum(band.answers for band in own)
        if answers >= FEWEST_TO_JUDGE:
            excess = sum(band.answers * (band.estimate - band.truth) for band in own)
            biases.append(Bias(long_race, answers, round(excess / answers, 3)))
    return biases


class PastAnswer(Struct, frozen=True):
    record: AnswerRecord
    card: Card
    verdict: Verdict


def past_answer(log: Log, answer_id: int) -> PastAnswer:
    card, responses = log.card(answer_id)
    # The stored card holds its own answer and tolerance, so it is marked as it was then.
    return PastAnswer(log.answer(answer_id), card, mark(card, responses))
