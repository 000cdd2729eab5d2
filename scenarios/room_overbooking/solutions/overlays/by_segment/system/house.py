"""What the staff know and the PMS does not."""

import json
from pathlib import Path

RULES = json.loads(Path(__file__).with_name("house_rules.json").read_text(encoding="utf-8"))
ACCESS_CODES = ("RIS", "LVL", "VFA")
SERVICING_USD = 30
MEMBER_USD = 150
