"""What the manual shows a programmer is run here, and held to what its page says."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^    lasttake ([a-z].*)", MANUAL, re.MULTILINE)
# By the first word of a row: the names in its last column.
ROWS = {
    re.match(r"`([a-z_-]+(?: [a-z]+)?)", cells[0])[1]: set(re.findall(r"`([a-z_]+)`", cells[-1]))
    for cells in (line[2:-2].split(" | ") for line in re.findall(r"^\| `.*", MANUAL, re.MULTILINE))
    if len(cells) == 3
}


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


@pytest.fixture
def at_the_prompt(tmp_path, monkeypatch, lasttake, qapp):
    """In a folder with the files that the examples name, and with progress to work on."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests" / "data" / "wild" / "control.mat", "match.mat")
    shutil.copy(ROOT / "tests" / "data" / "wild" / "snowie-position.txt", "position.txt")
    shutil.copy(ROOT / "tests" / "fixtures" / "format-2.db", "laptop.db")
    xgid = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"
    Path("class.txt").write_text(f"Problem set: Tuesday\n{xgid}", encoding="utf-8")
    lasttake("restore", "laptop.db")
    lasttake("import", "class.txt")
    return lambda command: lasttake("--json", *shlex.split(command))


@pytest.mark.parametrize("command", [name for name in ROWS if name != "self-test"])
def test_the_examples_of_a_command_give_every_key_in_its_row(command, at_the_prompt):
    own = [example for example in EXAMPLES if f"{example} ".startswith(f"{command} ")]
    assert ROWS[command] - keys_in([at_the_prompt(example) for example in own]) == set()
    assert own


def test_the_keys_within_values_are_as_the_page_lists_them(at_the_prompt):
    lines = [at_the_prompt(each)[0] for each in EXAMPLES if each.startswith(("analyse", "stats"))]
    for key in ("solver", "by_score", "by_pip", "formulas", "real_matches", "exams", "timings"):
        described = re.search(rf"^\| `{key}` \| (.*) \|$", MANUAL, re.MULTILINE)[1]
        values = [line[key] for line in lines if key in line]
        named = set(re.findall(r"`([a-z_]+)`", described))
        assert named - keys_in(values) <= {"analyse"}, key


@pytest.mark.parametrize(
    ("skill", "quantity"),
    [
        ("high-fives.count", "pip_count"),
        ("trice.last-take", "last_take"),
        ("trice.doubling-point", "doubling_point"),
        ("trice.redoubling-point", "redoubling_point"),
        ("rb-table.r", "rb_statistic"),
        ("rules-20-10.twenty", "trailer_chance"),
    ],
)
def test_a_fixed_quantity_has_a_numeric_answer(skill, quantity, lasttake):
    (card,) = lasttake("--json", "cards", skill.partition(".")[0], "--skill", skill, "--count", 1)
    assert f"`{quantity}`" in MANUAL
    assert (card["quantity"], isinstance(card["answer"], int | float)) == (quantity, True)


def test_the_python_example_prints_what_its_comments_say(capsys):
    (program,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out.splitlines() == re.findall(
        r"^print.*  # (.*)", program, re.MULTILINE
    )


def test_every_stable_name_is_there():
    rows = re.findall(r"^\| `(lasttake_core[\w.]*)` \| (.*) \|$", MANUAL, re.MULTILINE)
    names = [
        f"{module}:{name}" for module, cell in rows for name in re.findall(r"`([\w.]+)`", cell)
    ]
    assert all(map(resolve_name, names))
    assert "lasttake_core.solver:solve" in names


def test_the_worked_example_adds_a_skill(tmp_path):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    sources = [tmp_path / name for name in ("core", "resources")]
    for copy in sources:
        shutil.copytree(ROOT / copy.name, copy, ignore=shutil.ignore_patterns("generate"))
    steps = re.findall(r"^\*\*[123].*? in `(.*?)`.*?^```(\w+)\n(.*?)^```", page, re.M | re.DOTALL)
    for name, language, text in steps:
        path = tmp_path / name
        if language == "diff":
            changes, text = re.findall(r"-(.*)\n\+(.*)", text), path.read_text(encoding="utf-8")
            for old, new in changes:
                text = text.replace(old, new)
        path.write_text(text, encoding="utf-8")

    command = re.search(r"python3 run\.py (cards .*)", page)[1].split()
    printed = subprocess.check_output(
        [sys.executable, "-m", "lasttake_desktop", "--data-dir", tmp_path, "--json", *command],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sources))},
    )
    card = json.loads(printed)
    assert (card["skill"], card["answer"]) == ("trice.largest-lead", card["pips"][0] // 10 + 2)


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_every_link_within_the_manual_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)', page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
