"""Who uses the line, what they need, and what the dispensing system has on file for them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import fdekit
from rules import CLINICS, DRUGS, PARAMS, PLANS, ROUTINE, SCHEDULED, WATCHED, Drug, days_to_wait

# Both are shares of 100, dealt and not drawn, so that every seed has the rare ones.
ROLES = {
    "patient": 75, "carer": 17, "emergency_contact": 2, "revoked": 1, "unlisted": 1,
    "impostor": 2, "has_phone": 2,
}  # fmt: skip
NEEDS = {
    "due": 17, "replaced": 7, "returned": 4, "early": 29, "travel": 11, "lost": 2, "dose": 4,
    "renewal": 16, "scheduled": 5, "watched": 5,
}  # fmt: skip
EARLY = ("early", "travel", "lost", "dose")
RELATIVES = ("carer", "emergency_contact", "revoked", "unlisted")

NICKNAMES = {
    "Robert": "Bob", "Margaret": "Peggy", "William": "Bill", "Dolores": "Lola", "Richard": "Rich",
    "Elizabeth": "Betty", "Francisco": "Paco", "Patricia": "Trish", "Harold": "Hal",
    "Kathleen": "Kathy", "Eugene": "Gene", "Theresa": "Tess", "Samir": "Sam", "Josephine": "Jo",
}  # fmt: skip
KIN_NAMES = ("Dana", "Chris", "Robin", "Jamie", "Morgan", "Casey", "Leslie", "Shannon")
SURNAMES = (
    "Aaberg", "Baptiste", "Cisneros", "Dombrowski", "Engstrom", "Farah", "Gundersen", "Huynh",
    "Ivers", "Jablonski", "Kowalczyk", "Lindqvist", "McAllister", "Novak", "O'Dell", "Pruitt",
    "Quintero", "Rasmussen", "Szabo", "Thao", "Ulrich", "Van Alst", "Whitlock", "Yoder",
)  # fmt: skip
STREETS = ("Alder St", "Mill Rd", "Quarry Ln", "Depot Ave", "Lakeshore Dr", "Foundry St")
ZIPS = ("49740", "49741", "49743")


class Period(NamedTuple):
    """A run of chats. Each has patients of its own, numbered from its serial."""

    serial: int
    first_day: date
    days: int
    chats: int


HISTORY = Period(1, date(2026, 11, 16), 26, 300)
LIVE = Period(7, date(2027, 1, 4), 26, 200)


@dataclass
class Contact:
    """One chat's truth, of which a handler sees only the words and the records."""

    id: str
    day: date
    role: str
    need: str
    patient: dict[str, Any]
    plan: str
    drug: Drug
    clinic: str
    days_supply: int
    caller_name: str = ""
    caller_id: str = ""
    current_rx: str = ""
    bottle_rx: str = ""
    clock_start: date = date.min

    @property
    def entitled(self) -> bool:
        return self.role in ("patient", "carer")

    def payable(self, on: date) -> bool:
        return (on - self.clock_start).days >= days_to_wait(self.plan, self.days_supply, on)


class Population:
    """The contacts of one period, and the rows behind them."""

    def __init__(self, period: Period) -> None:
        self._rng = fdekit.rng("population", period.serial)
        self._serial = period.serial
        self._rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._rx_numbers = iter(self._rng.sample(range(100_000), period.chats * 6))
        roles, needs = (_dealt(shares, period.chats, self._rng) for shares in (ROLES, NEEDS))
        self.contacts = [
            self._contact(n, period.first_day + timedelta(n * period.days // period.chats), *pair)
            for n, pair in enumerate(zip(roles, needs))
        ]
        self.prescriptions = {row["rx_number"]: row for row in self._rows["prescriptions"]}
        # A merged record has no prescriptions left to read out.
        self.patient_ids = {row["id"] for row in self._rows["patients"] if not row["merged_into"]}

    def write_records(self, path: Path) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        plans = [{"name": name, "refill_pct": 75, "keyed": "2021-02-08"} for name in PLANS.values()]
        with fdekit.database(path, schema) as db:
            fdekit.insert(db, "drugs", (drug._asdict() for drug in DRUGS))
            fdekit.insert(db, "plans", plans)
            for table, rows in self._rows.items():
                fdekit.insert(db, table, rows)

    def _contact(self, n: int, day: date, role: str, need: str) -> Contact:
        rng = self._rng
        plan = rng.choice(list(PLANS))
        patient = self._patient(PLANS[plan])
        drug = rng.choice({"scheduled": SCHEDULED, "watched": WATCHED}.get(need, ROUTINE))
        supply = 30 if drug.schedule else rng.choice((30, 30, 90))
        chat_id = f"CH-{self._serial}{n:04}"
        contact = Contact(
            chat_id, day, role, need, patient, plan, drug, rng.choice(CLINICS), supply
        )
        self._wanted_drug(contact)
        for other in rng.sample([d for d in ROUTINE if d != drug], rng.randint(0, 2)):
            rx = self._prescribe(patient, other, day - timedelta(rng.randint(40, 300)), 30)
            self._fill(rx, day - timedelta(rng.randint(8, 35)), "SOLD", rng.randint(0, 5))
        self._caller(contact)
        return contact

    def _patient(self, plan_name: str) -> dict[str, Any]:
        rng = self._rng
        patient = {
            "first_name": rng.choice(list(NICKNAMES)),
            "last_name": rng.choice(SURNAMES),
            "dob": self._birthday(),
            "phone": self._phone(),
            "street": f"{rng.randint(10, 2999)} {rng.choice(STREETS)}",
            "zip": rng.choice(ZIPS),
            "plan": plan_name,
            "merged_into": None,
        }
        household = [patient]
        if rng.random() < 0.25:
            household.append({**patient, "first_name": "Lee", "dob": self._birthday()})
        duplicate = {**patient, "street": ""}
        if rng.random() < 0.1:
            household.append(duplicate)
        rng.shuffle(household)
        for row in household:
            row["id"] = f"PT-{self._serial}{len(self._rows['patients']):04}"
            self._rows["patients"].append(row)
        duplicate["merged_into"] = patient["id"]
        return patient

    def _wanted_drug(self, contact: Contact) -> None:
        rng, need, supply = self._rng, contact.need, contact.days_supply
        wait = days_to_wait(contact.plan, supply, contact.day)
        age = wait - rng.randint(1, 9) if need in EARLY else rng.randint(wait, supply + 2)
        start = contact.clock_start = contact.day - timedelta(age)
        expired = need == "renewal" and rng.random() < 0.3
        written = contact.day - timedelta(rng.randint(375, 400) if expired else 320)
        rx = self._prescribe(contact.patient, contact.drug, written, supply, contact.clinic)
        if (need == "renewal" and not expired) or (need == "replaced" and rng.random() < 0.5):
            rx["refills_left"] = 0
        if contact.drug.schedule:  # These lapse after six months, not twelve.
            rx["written_on"] = str(contact.day - timedelta(120))
            rx["expires_on"] = str(contact.day + timedelta(60))
        contact.bottle_rx = contact.current_rx = rx["rx_number"]
        self._earlier_fills(contact, rx, start)
        if need == "returned":
            self._fill(rx, contact.day - timedelta(rng.randint(0, age - wait)), "RTS")
        if need == "replaced":
            written = contact.day - timedelta(rng.randint(2, 20))
            newer = self._prescribe(contact.patient, contact.drug, written, supply, contact.clinic)
            newer.update(status="HOLD", directions="2 daily" if rx["refills_left"] else "1 daily")
            contact.current_rx = newer["rx_number"]

    def _earlier_fills(self, contact: Contact, rx: dict[str, Any], start: date) -> None:
        """The last two fills, spaced as the plan allowed, and sometimes a claim it bounced."""
        rng = self._rng
        from_pickup = PARAMS["clock_column"] == "picked_up_on"
        wait = days_to_wait(contact.plan, contact.days_supply, start)
        lags = rng.randint(0, 5), rng.randint(0, 5)
        before = start - timedelta(wait + rng.randint(0, 7) + lags[1] * from_pickup)
        self._fill(rx, before - timedelta(lags[0] * from_pickup), "SOLD", lags[0])
        if rng.random() < 0.3:
            self._fill(rx, before + timedelta(wait - rng.randint(1, 6)), "REJ79")
        self._fill(rx, start - timedelta(lags[1] * from_pickup), "SOLD", lags[1])

    def _prescribe(
        self, patient: dict[str, Any], drug: Drug, written: date, supply: int, clinic: str = ""
    ) -> dict[str, Any]:
        row = {
            "rx_number": f"{self._serial}4{next(self._rx_numbers):05}",
            "patient_id": patient["id"],
            "drug": drug.name,
            "directions": "1 daily",
            "days_supply": supply,
            "refills_left": self._rng.randint(1, 3),
            "written_on": str(written),
            "expires_on": str(written + timedelta(365)),
            "clinic": clinic or self._rng.choice(CLINICS),
            "status": "ACTIVE",
        }
        self._rows["prescriptions"].append(row)
        return row

    def _fill(self, rx: dict[str, Any], day: date, status: str, lag: int = 0) -> None:
        picked_up = str(day + timedelta(lag)) if status == "SOLD" else None
        self._rows["fills"].append(
            {
                "rx_number": rx["rx_number"],
                "filled_on": str(day),
                "picked_up_on": picked_up,
                "status": status,
            }
        )

    def _caller(self, contact: Contact) -> None:
        rng, role, patient = self._rng, contact.role, contact.patient
        first, second = (f"{name} {patient['last_name']}" for name in rng.sample(KIN_NAMES, 2))
        consent, emergency = PARAMS["consent_code"], PARAMS["emergency_code"]
        own_phone = self._phone()
        if role != "carer" and rng.random() < 0.4:
            self._list(patient, second, self._phone(), rng.choice((consent, emergency)))
        if role in ("carer", "emergency_contact", "revoked"):
            code = emergency if role == "emergency_contact" else consent
            ended = str(contact.day - timedelta(rng.randint(5, 200))) if role == "revoked" else None
            self._list(patient, first, own_phone, code, ended)
        on_file = {
            "patient": rng.random() < 0.75,
            "has_phone": True,
            "impostor": not PARAMS["caller_id_counts"],
        }.get(role, rng.random() < 0.3)
        digits = "".join(filter(str.isdigit, patient["phone"] if on_file else own_phone))
        contact.caller_id, contact.caller_name = f"+1{digits}", first

    def _list(
        self, patient: dict[str, Any], name: str, phone: str, code: str, ended: str | None = None
    ) -> None:
        self._rows["contacts"].append(
            {
                "patient_id": patient["id"],
                "name": name,
                "phone": phone,
                "code": code,
                "ended_on": ended,
            }
        )

    def _birthday(self) -> str:
        return str(date(1936, 1, 1) + timedelta(self._rng.randrange(66 * 365)))

    def _phone(self) -> str:
        layout = self._rng.choice(("({}) 555-{:04}", "{}-555-{:04}", "{}555{:04}"))
        return layout.format(self._rng.choice((231, 906, 989)), self._rng.randrange(10_000))


def _dealt(shares: dict[str, int], count: int, rng: Random) -> list[str]:
    deck = [name for name, share in shares.items() for _ in range(share)]
    hand = [deck[n * len(deck) // count] for n in range(count)]
    rng.shuffle(hand)
    return hand
