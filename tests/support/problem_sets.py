"""A set of five, with each kind of problem and some awkward notes."""

from pypdf import PdfReader

from lasttake_core.notation.paste import read_posed

PROBLEMS = {
    "XGID=--ABCDC-A-A----a-a-dcbbb--:0:0:1:D:2:4:0:7:10": "Count first, then think: −2, Zoë.",
    "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:3:0:10": "<b>Pass</b> & move on",
    "XGID=-E-D-E------A---------c---:0:0:1:53:0:0:0:0:10": "",
    "XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10": "Compare XGID=-A-a:0:0:1 with it",
    # A take and a pass are worth the same.
    "XGID=------A-----------------a-:1:1:1:D:0:0:0:0:10": "27 throws",
}


def make_set(collection, name="Tuesday"):
    saved = save_problems(collection)
    return collection.sets.create(name, [saved[xgid] for xgid in PROBLEMS])


def save_problems(collection):
    for xgid, note in PROBLEMS.items():
        situation, roll, doubled = read_posed(xgid)
        collection.positions.add(situation, note, roll, doubled=doubled)
    return {each.xgid: each for each in collection.positions.all()}


def contents(collection):
    return {
        each.name: [(position.xgid, position.note) for position in each.positions]
        for each in collection.sets.all()
    }


def printed(path):
    """The words of each page of a PDF."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
