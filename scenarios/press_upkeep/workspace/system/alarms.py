"""Which components are in alarm."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

SETTINGS = json.loads((Path(__file__).parent / "config/alarms.json").read_text())


def alarmed(week: dict[str, Any]) -> list[dict[str, Any]]:
    # The levels are set to give two weeks' notice, which is what the ERP says a part takes.
    levels = SETTINGS["levels"]
    return [c for c in week["components"] if (c["readings"][-1] or 0) >= levels[c["kind"]]]
