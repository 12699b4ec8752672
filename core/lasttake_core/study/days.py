"""Study days, which turn over in the small hours."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import pairwise

from msgspec import Struct

from lasttake_core.store.records import EventKind
from lasttake_core.store.store import Store
from lasttake_core.study import wrong_clock
from lasttake_core.study.settings import Settings
from lasttake_core.wording import day_name

# The local time, with its offset.
Clock = Callable[[], datetime]

DAY = timedelta(days=1)
# Time zones lie up to 26 hours apart, so a flight can repeat or swallow parts of two days.
WIDEST_ZONE_GAP = 2 * DAY


class Redating(Struct, frozen=True):
    """What the rule for a wrong clock has done with the last day before this one."""

    dated: date
    counts_as: date

    def __str__(self) -> str:
        dated, counts_as = (day_name(day, year=True) for day in (self.dated, self.counts_as))
        return (
            f"A computer's date was wrong, so what was dated {dated} now counts for "
            f"{counts_as}. Nothing is lost. If today's date is wrong, put the clock right."
        )


def day_of(moment: datetime, turns_at: int) -> date:
    return (moment.replace(tzinfo=None) - timedelta(hours=turns_at)).date()


def current_day(store: Store, now: datetime, turns_at: int) -> date:
    """By the clock. A day that has really begun, as before a flight west, is not left again."""
    day = day_of(now, turns_at)
    begun = (
        each.day
        for each in store.days.after(day)
        if each.at <= now and day < each.day <= day + WIDEST_ZONE_GAP
    )
    return max(begun, default=day)


def apply_clock_rule(store: Store, now: datetime, today: date) -> bool:
    """Whether any day has been moved. The caller holds a transaction."""
    # A step back is recorded, so that what moves stays where it is put.
    here = store.days.latest_here()
    for last in wrong_clock.last_days(store.days.all()):
        if last.day > today and last != here:
            store.days.add(today, now, last.id)
    if here and here.day > today:
        store.days.id_for(today, now)
    moves = wrong_clock.recounted(store.days.all(), store.days.idle(), today)
    store.days.recount(moves)
    return bool(moves)


def needs_clock_rule(store: Store, today: date) -> bool:
    if store.days.is_in_order(today):
        return False
    records = store.days.all()
    ahead = any(last.day > today for last in wrong_clock.last_days(records))
    return ahead or bool(wrong_clock.recounted(records, store.days.idle(), today))


def redating(store: Store, today: date) -> Redating | None:
    """Set on the day when the rule has acted, for the player to be told."""
    here = store.days.latest_here()
    if here and here.day != here.counts_as:
        return Redating(here.day, here.counts_as)
    return next(
        (Redating(each.day, each.counts_as) for each in store.days.moved_before(today)), None
    )


def streaks(store: Store, now: datetime, today: date) -> tuple[int, int]:
    """The current run of study days, and the longest. Today does not break it until it is over."""
    began = {each.counts_as: each.at for each in reversed(store.days.studied())}
    if not began:
        return 0, 0
    changes = store.log.events(EventKind.DAY_TURN)

    def follows(earlier: date, later: date) -> bool:
        if not DAY < later - earlier <= DAY + WIDEST_ZONE_GAP:
            return later - earlier <= DAY
        # A flight east, or a new hour for the turn of the day, can swallow a day. It was not
        # missed if it was still going on by the time zone and the hour of the earlier one.
        hours = [int(change.value or 0) for change in changes if change.at < began[earlier]]
        turned_at = hours[-1] if hours else Settings().day_turns_at
        resumed = began.get(later, now).astimezone(began[earlier].tzinfo)
        return day_of(resumed, turned_at) <= earlier + DAY

    days = sorted(began)
    run = longest = 1
    for earlier, later in pairwise(days):
        run = run + 1 if follows(earlier, later) else 1
        longest = max(longest, run)
    return run if follows(days[-1], today) else 0, longest
