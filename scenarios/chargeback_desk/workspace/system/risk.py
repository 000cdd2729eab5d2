"""The risk score at which checkout declines a payment."""

import settings


def decline_from() -> int:
    return int(settings.load("risk")["decline_from"])
