"""What the staff know and the documents do not say."""

import json
from pathlib import Path

_TOLD = json.loads(Path(__file__).with_name("rules.json").read_text(encoding="utf-8"))

COMPLETED_SLEEVES: list[str] = _TOLD["completed_sleeves"]
ESCROW_SLEEVE: str = _TOLD["escrow_sleeve"]
INDEX_SERIES: str = _TOLD["index_series"]
INDEX_LAG_MONTHS: int = _TOLD["index_lag"]
SURVIVES_IN_GROUP: bool = _TOLD["survives_in_group"]
SURVIVES_OUTSIDE_GROUP: bool = _TOLD["survives_outside_group"]
LOOKBACK_QUARTERS: int = _TOLD["lookback"]
PROTECTED_FLAG: str = _TOLD["protected_flag"]
NOTICE_COST = 180
