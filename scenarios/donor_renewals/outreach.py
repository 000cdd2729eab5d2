"""How donors take a message, and who has asked not to get one."""

from __future__ import annotations

from collections import defaultdict
from datetime import date, timedelta

import fdekit
from processor import Processor
from world import Gift, Preference

POSTAGE = {"email": 0.05, "letter": 1.20}
REPLY_CHANCE = 0.8
REPLY_CHANCE_BY_WRONG_CHANNEL = 0.1
QUIET_DAYS = 60
# In installments. Appeals are valued at their expectation, so that luck decides no ranking.
APPEAL_YIELD = 0.15
REPEAT_APPEAL_LOSS = 0.5


class Outreach:
    def __init__(self, processor: Processor, earlier: list[Preference]) -> None:
        self.rules = fdekit.params()
        self.net = 0.0
        self.wronged: set[str] = set()
        self._processor = processor
        self._choices: dict[str, str] = {}
        self._appealed: set[tuple[str, int]] = set()
        self._replies: dict[date, list[Gift]] = defaultdict(list)
        for preference in earlier:
            self.note(preference)

    def note(self, preference: Preference) -> str:
        """Returns the address that the choice covers."""
        address = preference.email.strip().lower()
        self._choices[address] = preference.code
        return address

    def ask_for_card(self, gift: Gift, today: date, channel: str) -> None:
        self._send(gift, channel, "card_requests", ("no_contact_code",))
        pestered, gift.asked_on = (today - gift.asked_on).days < QUIET_DAYS, today
        if gift.ended:
            return
        if pestered or (gift.touchy and not gift.needs_card(today)):
            self._processor.end(gift, "cancelled")
        elif gift.needs_card(today):
            by_letter = gift.source in (self.rules["letter_source"], self.rules["letter_source_2"])
            suits = by_letter == (channel == "letter")
            if gift.reply_roll < (REPLY_CHANCE if suits else REPLY_CHANCE_BY_WRONG_CHANNEL):
                self._replies[today + timedelta(gift.reply_days)].append(gift)

    def appeal(self, gift: Gift, today: date) -> None:
        self._send(gift, "email", "appeals", ("no_contact_code", "no_appeals_code"))
        if gift.ended:
            return
        if (gift.id, today.month) in self._appealed:
            self.net -= REPEAT_APPEAL_LOSS * gift.amount
        else:
            self.net += (APPEAL_YIELD - self.rules["appeal_loss"]) * gift.amount
        self._appealed.add((gift.id, today.month))

    def take_replies(self, today: date) -> None:
        for gift in self._replies.pop(today, []):
            if not gift.ended:
                self._processor.store_card(gift, today, "donor_entered")

    def _send(self, gift: Gift, channel: str, kind: str, barred_by: tuple[str, ...]) -> None:
        self.net -= POSTAGE[channel]
        self._processor.counts[kind] += 1
        if gift.flagged or self._choices.get(gift.address) in [self.rules[k] for k in barred_by]:
            self.wronged.add(gift.donor_id)
