"""Writes the record of a release, with a Python that has that release and no checkout on its path.

    PYTHON tests/released/make_record.py

A record never changes once it is written: the tests hold every later version to it.
"""

import ast
import inspect
import json
import pkgutil
import tempfile
from importlib import import_module
from pathlib import Path

import commands
from python_names import describe

from lasttake_core import __version__, formulas

MODULES = [
    *("errors", "notation", "position", "solver"),
    *(f"formulas.{module.name}" for module in pkgutil.iter_modules(formulas.__path__)),
]


def public_names(module):
    """Its exports, or else what it defines itself."""
    if module.__name__ == "lasttake_core.errors":
        return ["LastTakeError"]
    if hasattr(module, "__all__"):
        return module.__all__
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            parts = (each for each in ast.walk(node) if isinstance(each, ast.Name))
            names += [each.id for each in parts if isinstance(each.ctx, ast.Store)]
    return [name for name in names if not name.startswith("_") and hasattr(module, name)]


def main():
    record = {"python": {}, "commands": {}}
    for module in (import_module(f"lasttake_core.{name}") for name in MODULES):
        names = {name: describe(getattr(module, name)) for name in public_names(module)}
        record["python"][module.__name__] = names
    for name in commands.USES:
        with tempfile.TemporaryDirectory() as scratch:
            codes, lines = commands.run(name, Path(scratch))
        record["commands"][name] = {"codes": codes, **commands.shape(name, lines)}
    with tempfile.TemporaryDirectory() as scratch:
        record["skills"] = commands.skills_by_deck(scratch)
    text = json.dumps(record, ensure_ascii=False, indent=1)
    Path(__file__).with_name(f"{__version__}.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
