"""Plays a period day by day: the job acts on yesterday's feed, then the day's gifts fall due."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from datetime import date

from outreach import POSTAGE, Outreach
from processor import Feed, Processor, empty_feed
from world import Gift, Period, Preference, draw_preferences

MAX_ACTIONS = 3000
MONTHS_CREDITED = 6

Job = Callable[[date, Feed], object]


class Season:
    """Changes the gifts that it is given."""

    def __init__(self, gifts: list[Gift], period: Period, earlier: list[Preference]) -> None:
        self.gifts = {gift.id: gift for gift in gifts}
        self.period = period
        self.processor = Processor(gifts, period)
        self.outreach = Outreach(self.processor, earlier)
        self.preferences = draw_preferences(gifts, period)

    def play(self, job: Job) -> None:
        due: dict[int, list[Gift]] = defaultdict(list)
        for gift in self.gifts.values():
            due[gift.due_day].append(gift)
        unseen = self.preferences[::-1]
        for today in self.period.days():
            while unseen and unseen[-1].chosen_on < today:
                self._announce(unseen.pop())
            feed, self.processor.feed = self.processor.feed, empty_feed()
            actions = job(today, feed)
            for action in actions[:MAX_ACTIONS] if isinstance(actions, list) else [None]:
                self._carry_out(action, today)
            self.outreach.take_replies(today)
            for gift in due[today.day]:
                self.processor.collect(gift, today)

    def net_income(self) -> float:
        return sum(self.processor.banked.values()) - self.processor.fees + self.outreach.net

    def running(self) -> list[Gift]:
        return [
            gift
            for gift in self.gifts.values()
            if not (gift.ended or gift.card_replaced or gift.card_expired(self.period.last))
        ]

    def worth(self) -> float:
        return self.net_income() + MONTHS_CREDITED * sum(gift.amount for gift in self.running())

    def _announce(self, preference: Preference) -> None:
        feed, address = self.processor.feed, self.outreach.note(preference)
        feed["preferences"].append({**preference._asdict(), "chosen_on": str(preference.chosen_on)})
        if self.processor.rules["flag_is_synced"]:
            for gift in self.gifts.values():
                if not gift.flagged and gift.address == address:
                    gift.flagged = True
                    feed["do_not_contact"].append(gift.donor_id)

    def _carry_out(self, action: object, today: date) -> None:
        fields = action if isinstance(action, dict) else {}
        gift = self.gifts.get(str(fields.get("gift_id")))
        verb, channel = fields.get("action"), str(fields.get("channel"))
        if gift and verb == "retry":
            self.processor.retry(gift, today)
        elif gift and verb == "refresh":
            self.processor.refresh(gift, today)
        elif gift and verb == "card_request" and channel in POSTAGE:
            self.outreach.ask_for_card(gift, today, channel)
        elif gift and verb == "appeal":
            self.outreach.appeal(gift, today)
        else:
            self.processor.counts["unreadable"] += 1
