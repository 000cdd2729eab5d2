import json
from datetime import date
from pathlib import Path

TARIFF = json.loads((Path(__file__).parent / "config/tariff.json").read_text())


def late_fee(hire: dict[str, str]) -> float:
    if hire["account"] == "rescue":  # Priya had this put in. Still needed?
        return 0
    days = (date.fromisoformat(hire["returned"]) - date.fromisoformat(hire["due"])).days
    return float(days * TARIFF["daily_rate"])
