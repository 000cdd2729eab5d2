"""The acquirers' own cut-offs, which come before the date on the notice."""

from datetime import date, timedelta
from typing import Any

import settings


def working_days(first: date, last: date) -> list[date]:
    days = (first + timedelta(offset) for offset in range((last - first).days + 1))
    holidays = settings.load("bank_holidays")
    return [day for day in days if day.weekday() < 5 and str(day) not in holidays]


def last_day(case: dict[str, Any]) -> date:
    bank = "norvane" if "norvane" in case["acquirer"].lower() else "corbel"
    rule = settings.load("terms")["cutoffs"][bank]
    raised_on = date.fromisoformat(case["raised_on"])
    if "days_after_raised" in rule:
        return raised_on + timedelta(rule["days_after_raised"])
    eve = date.fromisoformat(case["respond_by"]) - timedelta(1)
    return working_days(raised_on, eve)[-int(rule["working_days_early"])]
