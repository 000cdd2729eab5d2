"""The card processor and the banks behind it: what each charge does, and what the feed shows."""

from __future__ import annotations

from collections import Counter, defaultdict
from datetime import date
from typing import Any

import fdekit
from world import Gift, Period

RETRY_FEE = 0.25
REFRESH_FEE = 0.50
PENALTY = 25.0
MISSES_TO_CLOSE = 2
PENSION_BORN_BY = 1960
NEW_CARD_ENDS = date(2030, 9, 30)
SHORT_CHANCE = 0.6
OFF_PAYDAY_CHANCE = 0.1
# What can befall an installment, and how often. A managed plan absorbs the last two.
MISHAPS = (
    ("cancelled", 0.003),
    ("stop", 0.004),
    ("holiday", 0.012),
    ("deferred", 0.10),
    ("replaced", 0.010),
    ("hold", 0.04),
)

Feed = dict[str, list[Any]]


def empty_feed() -> Feed:
    return {key: [] for key in ("charges", "cards", "preferences", "do_not_contact", "cancelled")}


class Processor:
    def __init__(self, gifts: list[Gift], period: Period) -> None:
        self.rules = fdekit.params()
        self.feed = empty_feed()
        self.banked: dict[date, float] = defaultdict(float)
        self.fees = 0.0
        self.counts: Counter[str] = Counter()
        rng = fdekit.rng("luck", period.label)
        self._luck = {
            (gift.id, month): (rng.random(), rng.random())
            for gift in gifts
            for month in range(period.first.month, period.last.month + 1)
        }

    def collect(self, gift: Gift, today: date) -> None:
        """The month's scheduled installment."""
        if gift.ended:
            return
        gift.missed = gift.missed + 1 if gift.trouble not in ("", "holiday") else 0
        if gift.missed >= MISSES_TO_CLOSE:
            self.end(gift, "closed")
            return
        gift.trouble, gift.failed_on, gift.retries = "", today, 0
        mishap_roll, money_roll = self._luck[gift.id, today.month]
        mishap = self._mishap(mishap_roll)
        if mishap == "cancelled":
            self.end(gift, "cancelled")
        elif gift.card_expired(today):
            gift.trouble = "dead"
        elif mishap == "holiday" and today <= gift.card_ends:
            gift.trouble = "holiday"
        elif mishap == "stop":
            self._decline(gift, today, "stop", "scheduled")
            self.end(gift, "stopped")
        elif mishap == "replaced" or gift.card_replaced:
            gift.card_replaced = True
            self._decline(gift, today, "dead", "scheduled")
        elif gift.short_of_money and money_roll < SHORT_CHANCE and not self._is_payday(gift, today):
            self._decline(gift, today, "funds", "scheduled")
        elif mishap == "hold":
            self._decline(gift, today, "hold", "scheduled")
        elif mishap == "deferred" and not self.rules["deferred_settles"]:
            gift.trouble = "uncaptured"
            self._report(gift, today, "08", "scheduled")
        else:
            self._pay(gift, today, "08" if mishap == "deferred" else "00", "scheduled")

    def retry(self, gift: Gift, today: date) -> None:
        """Another try at the latest installment."""
        self.fees += RETRY_FEE
        self.counts["retries"] += 1
        gift.retries += 1
        if gift.ended == "stopped":
            self._penalize()
        elif gift.ended:
            return
        elif gift.trouble in ("", "holiday"):
            self._penalize()
            self.end(gift, "cancelled")
        elif gift.retries > self.rules["retry_limit"]:
            self._penalize()
            self.end(gift, "closed")
        elif gift.card_expired(today):
            return
        elif gift.card_replaced or not self._has_cleared(gift, today):
            self._decline(gift, today, gift.trouble, "retry")
        else:
            self.counts["recovered"] += 1
            self._pay(gift, today, "00", "retry")

    def refresh(self, gift: Gift, today: date) -> None:
        self.fees += REFRESH_FEE
        if gift.known_to_updater and gift.needs_card(today) and not gift.ended:
            self.store_card(gift, today, "refreshed")
        else:
            self._report_card(gift, today, "no_match")

    def store_card(self, gift: Gift, today: date, result: str) -> None:
        gift.card_ends, gift.card_replaced = NEW_CARD_ENDS, False
        self.counts["new_cards"] += 1
        self._report_card(gift, today, result)

    def end(self, gift: Gift, how: str) -> None:
        """The CRM hears only of gifts that the donor cancels with the charity."""
        gift.ended = how
        self.counts[how] += 1
        if how == "cancelled":
            self.feed["cancelled"].append(gift.id)

    def _mishap(self, roll: float) -> str:
        for name, chance in MISHAPS[:-2] if self.rules["managed_recovery"] else MISHAPS:
            roll -= chance
            if roll < 0:
                return name
        return ""

    def _is_payday(self, gift: Gift, today: date) -> bool:
        payday: int = self.rules["pension_day" if gift.born <= PENSION_BORN_BY else "wage_day"]
        return today.day in (payday, payday + 1)

    def _has_cleared(self, gift: Gift, today: date) -> bool:
        if gift.trouble == "hold":
            return bool((today - gift.failed_on).days >= self.rules["hold_days"])
        if gift.trouble == "funds":
            _, roll = self._luck.get((gift.id, gift.failed_on.month), (1.0, 1.0))
            return self._is_payday(gift, today) or roll < SHORT_CHANCE * OFF_PAYDAY_CHANCE
        return True

    def _penalize(self) -> None:
        self.fees += PENALTY
        self.counts["penalties"] += 1

    def _pay(self, gift: Gift, today: date, code: str, kind: str) -> None:
        gift.trouble = ""
        self.banked[today] += gift.amount
        self._report(gift, today, code, kind)

    def _decline(self, gift: Gift, today: date, trouble: str, kind: str) -> None:
        gift.trouble = trouble
        self._report(gift, today, self.rules[f"{trouble}_code"], kind)

    def _report(self, gift: Gift, today: date, code: str, kind: str) -> None:
        line = {"gift_id": gift.id, "charged_on": str(today), "kind": kind, "code": code}
        self.feed["charges"].append({**line, "amount": gift.amount})

    def _report_card(self, gift: Gift, today: date, result: str) -> None:
        line = {"gift_id": gift.id, "answered_on": str(today), "result": result}
        self.feed["cards"].append({**line, "card_expiry": f"{gift.card_ends:%m/%y}"})
