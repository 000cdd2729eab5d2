"""The accounts of one office, their corporate families, and the matters that concern them."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from itertools import product

_STEMS = (
    "Alder Birkby Calder Denholm Elmet Farnley Garrow Haxby Ilkwell Jervaul Kettle Lythe Marrick "
    "Nidd Ousel Pateley Rishworth Swale Thorner Ure"
)
_TRADES = "Lifts Heating Drainage Fire Glazing Cooling Doors Pumps"
_MAILBOXES = ("accounts", "office", "dispatch", "depot2", "servicedesk", "thegang", "yard", "hello")
# Reference, opened, released. Each names the head of a family of three generations.
MATTERS = (
    ("M-2104", "2021-04-12", "2022-11-30"),
    ("M-2231", "2022-08-03", "2024-02-16"),
    ("M-2309", "2023-03-20", "2025-09-12"),
    ("M-2352", "2023-11-06", "2026-01-23"),
    ("M-2417", "2024-05-14", None),
    ("M-2503", "2025-01-27", None),
    ("M-2540", "2025-10-09", None),
)
_FAMILIES, _GENERATIONS = 12, 3


@dataclass
class Account:
    account_id: str
    name: str
    domain: str
    former_domain: str | None
    status: str
    mailbox: str
    parent: Account | None = None
    matter: tuple[str, str, str | None] | None = None
    staff: set[tuple[str, str]] = field(default_factory=set)

    def is_held(self, released_since: str) -> bool:
        if self.matter is None:
            return self.parent is not None and self.parent.is_held(released_since)
        released = self.matter[2]
        return released is None or released >= released_since


def draw_accounts(rng: random.Random, prefix: str, count: int) -> list[Account]:
    names = rng.sample(list(product(_STEMS.split(), _TRADES.split())), count)
    accounts: list[Account] = []
    for (stem, trade), number in zip(names, rng.sample(range(100, 1000), count)):
        domain = f"{stem}{trade}.example".lower()
        former = f"{stem}-{trade}-ltd.example".lower() if rng.random() < 0.35 else None
        status = rng.choices(("customer", "former", "prospect"), (5, 2, 3))[0]
        mailbox = f"{rng.choice(_MAILBOXES)}@{domain}"
        accounts.append(
            Account(f"{prefix}A{number}", f"{stem} {trade}", domain, former, status, mailbox)
        )
    for at, account in enumerate(accounts[: _FAMILIES * _GENERATIONS]):
        family, generation = divmod(at, _GENERATIONS)
        if generation:
            account.parent = accounts[at - 1]
        if family < len(MATTERS):
            account.status = "former"
            account.matter = None if generation else MATTERS[family]
    return accounts
