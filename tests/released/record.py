"""What each release offered to other programs, as `make_record.py` found it."""

import json
from pathlib import Path

RECORDS = [
    json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*.json"))
]


def released(part):
    """By name, what each release that had it recorded."""
    names = dict.fromkeys(name for record in RECORDS for name in record[part])
    return {name: [each[part][name] for each in RECORDS if name in each[part]] for name in names}
