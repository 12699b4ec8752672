"""The figures of the Progress screen and of `lasttake stats`. Field names are JSON keys."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby, islice

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict, mark
from lasttake_core.cards.skill import Skill, deck_id_of
from lasttake_core.decks.catalogue import Catalogue, slip_title
from lasttake_core.decks.curriculum import EXAM_TASK
from lasttake_core.formulas.trice import LONGEST_SHORT_RACE
from lasttake_core.progress.trends import MethodTrend, Timing, method_trends, timing
from lasttake_core.progress.weaknesses import Weakness, weaknesses
from lasttake_core.solver.decisions import Performance
from lasttake_core.store.log import Log
from lasttake_core.store.races import UNDATED, RaceTotals
from lasttake_core.store.records import AnswerRecord, Scope
from lasttake_core.store.tallies import EstimateBand, ExamRecord, Tally
from lasttake_core.study.agenda import forecast
from lasttake_core.study.changes import TOLD, Aspect, Change, Comparison, compare
from lasttake_core.study.check import CheckScore, last_week
from lasttake_core.study.learner import Learner
from lasttake_core.study.standing import Mastery, mastery
from lasttake_core.wording import name_key

LISTED = 5
CHARTED = 3
FEWEST_TO_JUDGE = 5
# An estimate further than this from the truth is a slip, and says nothing about bias.
WILD_ESTIMATE = 15
_VERDICTS = {
    (Aspect.SECONDS, True): "You are quicker than you were.",
    (Aspect.SECONDS, False): "You are slower than you were.",
    (Aspect.ACCURACY, True): "You get more cards right than you did.",
    (Aspect.ACCURACY, False): "You get fewer cards right than you did.",
}
_NO_VERDICT = "Here are your first cards beside your latest."
_NO_CHECK_YET = (
    "From your second day in the long race, you begin with a daily check. Its results show here."
)
_NO_RECENT_CHECK = (
    "You have had no daily check to score in the last 7 days. Today has the next one."
)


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
            return f"In {races} your estimates are neither too high nor too low."
        size = round(abs(self.points), 1)
        points = f"{size:g} point{'s' * (size != 1)}"
        return (
            f"In {races} you give the underdog {points} too much."
            if self.points > 0
            else f"In {races} you give the underdog {points} too little."
        )


class SlipTally(Struct, frozen=True):
    skill: str
    id: str
    # Its title.
    slip: str
    times: int


class MatchMonth(Struct, frozen=True):
    """Field names are JSON keys. One match has too few race decisions to stand alone."""

    month: date
    matches: int
    decisions: int
    pr: float
    # Whether study had begun by the end of it.
    studying: bool


def match_months(learner: Learner, since: date) -> list[MatchMonth]:
    """Of the names that are the player's now. A match with no date belongs to no month."""
    names = set(map(name_key, learner.settings.player_names))
    dated = (m for m in learner.store.races.matches(since) if m.day != UNDATED)
    own = (m for m in dated if name_key(m.player) in names)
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
    # Like for like: the last week's daily checks, and what has changed.
    checks: CheckScore
    methods: list[MethodTrend]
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
    comparison, week = _within(scope, compare(learner, scope.since)), last_week(learner)
    sat = list(tallies.exams(scope.since).values())
    costly = (each for each in by_skill if _is_studied(learner, each.key))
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
        checks=week,
        methods=list(method_trends(learner, scope.since)),
        headline=_headline(learner, week),
        sentences=_sentences(comparison, learner.catalogue),
        changes=comparison.changes,
        timings=[
            timing(learner, each, scope.since) for each in _to_chart(learner, comparison, by_skill)
        ],
        costliest=weaknesses(costly)[:LISTED],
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


def _within(scope: Scope, comparison: Comparison) -> Comparison:
    def own(changes: list[Change]) -> list[Change]:
        wanted = (each for each in changes if scope.skill in ("", each.skill))
        return [each for each in wanted if scope.deck in ("", deck_id_of(each.skill))]

    return Comparison(own(comparison.changes), own(comparison.figures))


def _headline(learner: Learner, week: CheckScore) -> str:
    if not week.cards:
        has_had_one = learner.store.tallies.checks_before(learner.today)
        return _NO_RECENT_CHECK if has_had_one else _NO_CHECK_YET
    said = f"In the last 7 days you got {week.right} of {week.cards} check cards right."
    return f"{said} You got {week.fluent} right and in time." if learner.settings.timing else said


def _sentences(comparison: Comparison, catalogue: Catalogue) -> list[str]:
    """A verdict, and then the figures."""
    changes = comparison.changes
    # A change in accuracy is never crowded out by changes in speed.
    accuracy = [each for each in changes if each.measure is Aspect.ACCURACY][:1]
    told = [each for each in changes if each not in accuracy][: TOLD - len(accuracy)] + accuracy
    verdict = " ".join(dict.fromkeys(_VERDICTS[each.measure, each.better] for each in told))
    if not told and comparison.figures:
        verdict, told = _NO_VERDICT, comparison.figures[:TOLD]
    lines = (f"{each.in_words(catalogue.title(each.skill))}. {each.grounds}" for each in told)
    return [verdict, *lines] if told else []


def _to_chart(learner: Learner, comparison: Comparison, by_skill: list[Tally]) -> list[Skill]:
    """The skills that have changed, and then those answered most."""
    most = sorted(by_skill, key=lambda tally: -tally.answers)
    ids = dict.fromkeys((*(each.skill for each in comparison.changes), *(t.key for t in most)))
    skills = filter(None, map(learner.catalogue.skills.get, ids))
    return list(islice((skill for skill in skills if learner.form(skill).cards), CHARTED))


def _is_studied(learner: Learner, skill_id: str) -> bool:
    """So an exam's guesses at what has not been taught are no weakness."""
    skill = learner.catalogue.skills.get(skill_id)
    is_untaught = skill is EXAM_TASK and skill_id not in learner.schedules
    return skill is not None and not is_untaught and skill_id not in learner.suspended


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
