"""What docs/command-line.md shows a programmer is run here, and held to what the page says."""

import re
import shlex
import shutil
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
