"""Real people, and the several ways in which each was typed into the old CRM."""

from __future__ import annotations

import random
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta

from companies import Account
from rules import CUTOVER

_FIRST = (
    "Robert/Bob William/Bill Elizabeth/Liz Margaret/Peggy Anthony/Tony Edward/Ted Rebecca/Becky "
    "Katherine/Kate Michael/Mike Daniel/Dan Samuel/Sam Jennifer/Jen Thomas/Tom Victoria/Vicky "
    "Aisha Chloé Dmitri Farah Gareth Hamid Imogen José Kwame Leila Niamh Oluwaseun Priya Siân Yusuf"
)
_LAST = (
    "Abbott Adeyemi Barraclough Begum Brontë Chaudhry Clegg Dacre Dvořák Eastwood Firth García "
    "Gledhill Haigh Hussain Illingworth Jowett Kaur Kowalski Lumb Mensah Müller Naylor Nguyen "
    "O'Brien O'Neill Oldroyd Patel Pickles Quarmby Ramsden Rahman Sutcliffe Sykes Tordoff Uttley "
    "Vickers Wadsworth Whiteley Yeadon"
)
_FIRST_NAMES, _SURNAMES = [name.split("/") for name in _FIRST.split()], _LAST.split()
_PLACEHOLDERS = {"mobile": ("00000000000", "n/a"), "portal_uid": ("PENDING", "n/a")}


@dataclass(eq=False)
class Record:
    """One row of contacts. address is where mail to it really arrives."""

    account: Account
    full_name: str
    email: str
    address: str
    created: datetime
    keys: dict[str, str | None]
    contact_id: str = ""
    opt_in: bool = False
    held: bool = False


@dataclass(eq=False)
class Person:
    """records are oldest first. What should become of the person follows from their history."""

    records: list[Record]
    last_touch: datetime
    consents: bool = False
    erased: bool = False
    lapsed: bool = False

    @property
    def status(self) -> str | None:
        """What the new CRM should say, or None if they should not be in it."""
        if self.erased or self.lapsed:
            return "restricted" if any(record.held for record in self.records) else None
        return "marketable" if self.consents else "no_marketing"


def between(rng: random.Random, start: datetime, end: datetime) -> datetime:
    return start + timedelta(seconds=int(rng.random() * (end - start).total_seconds()))


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().replace("'", "")


class Population:
    """Draws people so that the evidence always suffices to tell who is who."""

    def __init__(self, rng: random.Random, accounts: list[Account], personal_key: str) -> None:
        self._rng, self._accounts, self._personal_key = rng, accounts, personal_key
        self._numbers = iter(rng.sample(range(1, 100_000), 10_000))
        self._pooled = {account.account_id: next(self._numbers) for account in accounts}
        self._addresses: set[str] = set()

    def draw(self, count: int) -> list[Person]:
        people: list[Person] = []
        while len(people) < count:
            account = self._accounts[len(people) % len(self._accounts)]
            first, last = self._rng.choice(_FIRST_NAMES), self._rng.choice(_SURNAMES)
            if self._joins(account, first, last):
                people.append(self._person(account, first, last))
                if self._rng.random() < 0.04:
                    people.append(self._person(account, first, last, namesake=True))
        return people

    def _joins(self, account: Account, first: list[str], last: str) -> bool:
        """Colleagues never share an initial and a surname, planted namesakes aside."""
        marks = {(name[0], last) for name in first}
        free = not marks & account.staff
        account.staff |= marks
        return free

    def _person(
        self, account: Account, first: list[str], last: str, namesake: bool = False
    ) -> Person:
        rng = self._rng
        last_touch = CUTOVER - timedelta(days=rng.triangular(14, 2300, 200) // 1, hours=10)
        start = last_touch - timedelta(days=rng.randint(200, 1200))
        count = rng.choices((1, 2, 3), (50, 38, 12))[0]
        dates = sorted(between(rng, start, last_touch) for _ in range(count))
        number, shares = next(self._numbers), not namesake and rng.random() < 0.25
        address = account.mailbox if shares else self._own_address(account, first[0], last)
        records: list[Record] = []
        for created in dates:
            moved = False
            if records and rng.random() < 0.35:
                employer = rng.choice(self._accounts)
                surname = rng.choice(_SURNAMES) if rng.random() < 0.4 else last
                if moved := self._joins(employer, first, surname):
                    account, last, shares = employer, surname, False
                    address = self._own_address(account, first[0], last)
                    records[-1].keys[self._personal_key] = self._key(self._personal_key, number)
            repeat = bool(records) and not moved
            name = self._typed_name(first, last, may_be_blank=repeat and not shares)
            keys = self._keys(account, number if moved or rng.random() < 0.4 else None)
            email = self._typed_email(account, address) if repeat else address
            records.append(Record(account, name, email, address, created, keys))
        return Person(records, last_touch)

    def _own_address(self, account: Account, first: str, last: str) -> str:
        local = _ascii(self._rng.choice((f"{first}.{last}", f"{first[0]}{last}"))).lower()
        address = f"{local}@{account.domain}"
        if address in self._addresses:
            address = f"{local}2@{account.domain}"
        self._addresses.add(address)
        return address

    def _typed_name(self, first: list[str], last: str, may_be_blank: bool) -> str:
        forms = [f"{first[0]} {last}"] * 5 + [
            f"{first[-1]} {last}",
            f"{last}, {first[0]}",
            f"{first[0][0]}. {last}",
            _ascii(f"{first[-1]} {last}").upper(),
        ]
        return self._rng.choice([*forms, "", "(web lead)"] if may_be_blank else forms)

    def _typed_email(self, account: Account, address: str) -> str:
        local = address.partition("@")[0]
        forms = [address, address.title(), f"{address} ", f"{local}+trial@{account.domain}"]
        if account.former_domain:
            forms += [f"{local}@{account.former_domain}"] * 3
        return self._rng.choice(forms)

    def _keys(self, account: Account, own: int | None) -> dict[str, str | None]:
        """One column follows the person. The other is passed around the company."""
        keys: dict[str, str | None] = {}
        for column, placeholders in _PLACEHOLDERS.items():
            number = own
            if column != self._personal_key:
                choices = (self._pooled[account.account_id], next(self._numbers), None)
                number = self._rng.choices(choices, (3, 2, 5))[0]
            blank = self._rng.choice(placeholders) if self._rng.random() < 0.08 else None
            keys[column] = blank if number is None else self._key(column, number)
        return keys

    def _key(self, column: str, number: int) -> str:
        forms = ("077009{:05}", "07700 9{:05}", "+44 7700 9{:05}")
        return self._rng.choice(forms if column == "mobile" else ("u{:05}", "U{:05}")).format(
            number
        )
