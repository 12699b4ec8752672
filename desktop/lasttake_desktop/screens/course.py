"""A course as Today and Decks show it: what it is for, how far it has got, and its finish line."""

from lasttake_core.collection import Collection
from lasttake_core.study.standing import CourseStatus
from lasttake_desktop.drawing.charts.progress import MasteryChart
from lasttake_desktop.widgets.layout import Item, column
from lasttake_desktop.widgets.text import label, paragraph


def course_view(collection: Collection, status: CourseStatus, title_role: str) -> list[Item]:
    course = status.course
    decks = filter(collection.is_on, course.decks) if status.is_under_way else course.decks
    return [
        column(label(course.title, title_role), paragraph(course.purpose, "muted"), gap=4),
        MasteryChart({deck.title: collection.mastery(deck) for deck in decks}),
        paragraph(f"★  {status.finish_line}" if status.passed_on else status.finish_line),
    ]
