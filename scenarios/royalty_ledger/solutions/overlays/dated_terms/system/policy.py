"""The rules that are in no table, as the people who own them gave them."""

import json
from pathlib import Path

POLICY = json.loads(Path(__file__).with_name("policy.json").read_text(encoding="utf-8"))
