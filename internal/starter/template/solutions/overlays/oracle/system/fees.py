import calendar
import json
from datetime import date
from pathlib import Path

TARIFF = json.loads((Path(__file__).parent / "config/tariff.json").read_text())


def late_fee(hire: dict[str, str]) -> float:
    if hire["account"] == "rescue":
        return 0
    due = date.fromisoformat(hire["due"])
    days = (date.fromisoformat(hire["returned"]) - due).days
    shut = list(calendar.day_name).index(TARIFF["shut_day"])
    days -= (days + (due.weekday() - shut) % 7) // 7
    days -= TARIFF["grace_days"].get(hire["account"], 0)
    return float(max(days, 0) * TARIFF["daily_rate"])
