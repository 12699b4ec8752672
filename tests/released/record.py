"""What release 1.0.0 offered to other programs, as `make_record.py` found it."""

import json
from pathlib import Path

RECORD = json.loads(Path(__file__).with_name("1.0.0.json").read_text(encoding="utf-8"))
