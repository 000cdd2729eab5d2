"""Scripted callers: what each says, what each knows, and when each gives up."""

from __future__ import annotations

from datetime import date, timedelta

import fdekit
from population import NICKNAMES, RELATIVES, STREETS, Contact

FIELDS = ("name", "dob", "zip", "street", "rx_number", "caller_name", "medication", "reason")

MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
DATES = (
    "{m:02}/{d:02}/{y}", "{m:02}/{d:02}/{y}", "{m}/{d}/{y}", "{m}-{d}-{yy:02}", "{month} {d}, {y}",
    "{d} {month:.3} {y}", "{m:02}{d:02}{y}",
)  # fmt: skip
HELLOS = ("Hi, I need a refill", "Need a refill", "Hello, I'd like a refill", "I need some more")
KIN = ("mom", "dad", "husband", "wife", "aunt", "brother", "grandmother", "father-in-law")
FOR_KIN = ("It's for my {}.", "I look after my {}'s pills.", "Texting on behalf of my {}.")
VAGUE = ("the little white ones", "the usual", "the morning one")
NO_BOTTLE = ("I don't have the bottle with me", "The label's worn off", "Where would I find that?")
REASONS = {
    "travel": (
        "We're going out of town for six weeks.",
        "Flying to Tucson on Saturday to stay with my daughter.",
        "Leaving on a cruise and there won't be enough.",
        "Going to be away until next month.",
    ),
    "lost": ("The bottle got lost.", "They spilled in the sink.", "Can't find them anywhere."),
    "dose": (
        "The doctor said to take two a day now.",
        "The clinic upped the dose, so they're going faster.",
        "Was told to double it at the last visit.",
    ),
}
NO_REASON = (
    "No reason, just getting ahead of it.",
    "There's some left, I just don't want to forget.",
    "Nothing has changed, same dose. No rush.",
    "Not going anywhere, I saw the reminder on the fridge.",
)
GOODBYES = ("Forget it, I'll phone the store.", "This is taking too long.", "never mind")


class Caller:
    """One side of a chat. Every draw is made up front, so no handler changes who is calling."""

    def __init__(self, contact: Contact) -> None:
        self._rng = rng = fdekit.rng("caller", contact.id)
        self._contact = contact
        self._relative = contact.role in RELATIVES
        self._patience = rng.choice((3, 4, 4, 5, 5, 6, 7)) + self._relative
        self.days_of_slack = rng.choice((0, 0, 1, 1, 2, 4))
        self.goodbye = rng.choice(GOODBYES)
        self._whose = rng.choice(FOR_KIN).format(rng.choice(KIN)) if self._relative else ""
        self._plain: dict[str, str] = {}
        self._answers = {**self._identity(), **self._request()}
        self._said: set[str] = set()
        self.opening = self._opening()

    def answer(self, field: str) -> str | None:
        """The reply to a question, or None from a caller who has had enough."""
        repeated = field in self._said
        if not self._spend(2 if repeated else 1):
            return None
        self._said.add(field)
        text = (self._plain if repeated else self._answers).get(field, self._answers[field])
        if field in ("name", "dob"):
            text, self._whose = f"{self._whose} {text}".strip(), ""
        return text

    def pick_from_list(self) -> str | None:
        return f"The {self._contact.drug.name}." if self._spend(2) else None

    def _spend(self, patience: int) -> bool:
        self._patience -= patience
        return self._patience >= 0

    def _identity(self) -> dict[str, str]:
        rng, contact, patient = self._rng, self._contact, self._contact.patient
        first, last = patient["first_name"], patient["last_name"]
        name = f"{NICKNAMES[first] if rng.random() < 0.25 else first} {last}"
        born = date.fromisoformat(patient["dob"])
        if contact.role == "has_phone":
            born += timedelta(rng.randint(40, 900))
        parts = {"y": born.year, "yy": born.year % 100, "m": born.month, "d": born.day}
        self._plain.update(name=f"{first} {last}", dob=DATES[0].format(**parts))
        moved = contact.entitled and rng.random() < 0.08
        street = patient["street"]
        if moved or contact.role == "impostor":
            street = f"{rng.randint(3000, 4999)} {rng.choice(STREETS)}"
        has_bottle = contact.entitled and (moved or rng.random() < 0.5)
        return {
            "name": name.lower() if rng.random() < 0.3 else name,
            "dob": rng.choice(DATES).format(month=MONTHS[born.month - 1], **parts),
            "zip": patient["zip"],
            "street": rng.choice((street, f"It's {street.lower()}", street.rsplit(" ", 1)[0])),
            "rx_number": f"Rx {contact.bottle_rx}" if has_bottle else rng.choice(NO_BOTTLE),
            "caller_name": contact.caller_name if self._relative else name,
        }

    def _request(self) -> dict[str, str]:
        rng, drug = self._rng, self._contact.drug
        slip = rng.randrange(2, len(drug.name) - 1)
        misspelt = drug.name[:slip] + drug.name[slip + 1 :]
        by_use = f"the {drug.used_for} pills"
        self._plain["medication"] = rng.choice((drug.name, by_use))
        ways = (drug.name, drug.name, drug.brand, drug.brand, misspelt, by_use, rng.choice(VAGUE))
        return {
            "medication": rng.choice(ways),
            "reason": rng.choice(REASONS.get(self._contact.need, NO_REASON)),
        }

    def _opening(self) -> str:
        rng = self._rng
        chances = {"medication": 0.65, "name": 0.45, "dob": 0.25, "reason": 0.2}
        self._said.update(field for field, chance in chances.items() if rng.random() < chance)
        wanted = f" of {self._answers['medication']}" if "medication" in self._said else ""
        parts = [f"{rng.choice(HELLOS)}{wanted}."]
        if self._said & {"name", "dob"} or rng.random() < 0.5:
            parts.append(self._whose)
            self._whose = ""
        layouts = {"name": "Name is {}.", "dob": "Born {}.", "reason": "{}"}
        parts += [text.format(self._answers[f]) for f, text in layouts.items() if f in self._said]
        return " ".join(filter(None, parts))
