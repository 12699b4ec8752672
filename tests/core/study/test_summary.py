from lasttake_core.decks.curriculum import SKILLS
from support.study import answer_all, answer_next, todays_sitting


def test_it_says_what_was_learnt_and_what_comes_tomorrow(collection, clock):
    sitting = todays_sitting(collection)
    while sitting.waiting:
        answer_next(sitting, right=sitting.waiting[0].skill.id != "trice.doubling-point")
    summary = sitting.result()
    assert [skill.name for skill in summary.learnt] == ["last-take", "take", "even-race", "d"]
    clock.advance(days=1)
    plan = collection.agenda().plan
    assert (summary.tomorrow.reviews, summary.tomorrow.new) == (len(plan.due), plan.new)


def test_it_says_what_got_quicker_and_no_more(collection, clock):
    skills = [SKILLS["trice.last-take"], SKILLS["rb-table.d"]]
    answer_all(collection.practise(skills), seconds=10)
    clock.advance(days=1)
    sitting = collection.practise(skills)
    while sitting.waiting:
        answer_next(sitting, seconds=6 if sitting.waiting[0].skill is skills[0] else 9.5)
    summary = sitting.result()
    assert [(q.skill, q.before, q.after) for q in summary.quicker] == [(skills[0].id, 10, 6)]
    assert (summary.learnt, summary.tomorrow) == ((), None)


def test_a_new_skill_that_began_badly_and_then_went_well_was_learnt(collection):
    sitting, misses = todays_sitting(collection), 2
    while sitting.waiting:
        miss = misses > 0 and sitting.waiting[0].skill.id == "trice.take"
        misses -= miss
        answer_next(sitting, right=not miss)
    shown = sitting.result().sections
    assert [section.heading for section in shown] == ["You learnt", "Tomorrow"]
    assert "Take if your count is the last take or less. Pass if it is more." in shown[0].lines


def test_a_resumed_day_is_summed_up_whole(collection):
    first = todays_sitting(collection)
    for place in range(8):
        answer_next(first, right=bool(place))
    first.leave()
    assert "trice.last-take" in [skill.id for skill in first.result().learnt]
    rest = answer_all(todays_sitting(collection))
    summary, cards = rest.result(), 8 + len(rest.answered)
    assert (summary.answers, summary.correct) == (cards, cards - 1)
    assert summary.learnt[0].id == "trice.last-take"
