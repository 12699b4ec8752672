"""The reference data: our own in tests/data, and real matches that are not ours to publish."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[1] / "data"
REAL_MATCHES = DATA.parents[2] / "shared" / "data" / "matches"


def reference_path(name):
    """A name under `matches` skips the test where the real matches are absent."""
    folder, _, rest = name.partition("/")
    if folder != "matches":
        return DATA / name
    if not REAL_MATCHES.is_dir():
        pytest.skip("the real matches are others' work, and not in the repository")
    return REAL_MATCHES / rest


def reference_lines(name):
    lines = reference_path(name).read_text(encoding="utf-8").split("\n")
    return [json.loads(line) for line in lines if line]
