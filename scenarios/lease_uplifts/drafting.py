"""Turns a lease's history into solicitors' prose, and that into what the scanner made of it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from random import Random
from typing import NamedTuple

import precedents
from quarters import days_before, first_day
from world import Assignment, Concession, Deed, Lease

NUMBERS = ("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
FRACTIONS = {0: "", 0.25: " and a quarter", 0.5: " and a half"}
ORDINALS = ("", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
MISREAD = str.maketrans("015", "OlS")
FIGURE = re.compile(r"\d[\d,]{3,}")
LINE = re.compile(r"(.{1,76})(?: |$)")


class Paper(NamedTuple):
    dated: date
    kind: str
    sleeve: str
    text: str


class Drafter:
    """Writes the file of one lease."""

    def __init__(self, lease: Lease, rng: Random) -> None:
        self.lease, self.rng = lease, rng

    def papers(self) -> Iterator[Paper]:
        lease, rng = self.lease, self.rng
        yield self._paper(lease.begins, "lease", self._grant())
        for deed in lease.deeds:
            paper = self._paper(deed.effective, "deed", self._deed(deed), deed.sleeve)
            yield paper
            if rng.random() < 0.12:
                yield paper
        if lease.concession:
            yield self._paper(lease.concession.begins, "letter", self._letter(lease.concession))
        if lease.assignment:
            yield self._paper(lease.assignment.effective, "licence", self._assign(lease.assignment))
        if rng.random() < 0.3:
            when = lease.begins + rng.randrange(4, 19)
            offer = self._fill("proposal", on=self._day(when), pc=self._percent(4.5))
            yield self._paper(when, "letter", ["SUBJECT TO CONTRACT", offer])

    def scan(self, paper: Paper) -> str:
        lines = [line for clause in paper.text.split("\n") for line in LINE.findall(clause)]
        if self.rng.random() < 0.4:
            lines.insert(self.rng.randrange(2, len(lines)), f"- Page 2 - {self.lease.id} -")
        text = "\n".join(lines)
        return FIGURE.sub(self._misread, text) if self.rng.random() < 0.25 else text

    def _misread(self, figure: re.Match[str]) -> str:
        at = self.rng.randrange(len(figure[0]))
        return figure[0][:at] + figure[0][at].translate(MISREAD) + figure[0][at + 1 :]

    def _paper(self, quarter: int, kind: str, clauses: list[str], sleeve: str = "") -> Paper:
        dated = days_before(quarter, self.rng.randrange(35, 88))
        title, *body = clauses
        heading = f"Dated {dated.day} {dated:%B %Y}. Premises: {self.lease.premises}."
        numbered = [f"{n}. {clause}" for n, clause in enumerate(body, 1)]
        return Paper(dated, kind, sleeve, "\n".join([title, heading, *numbered]))

    def _grant(self) -> list[str]:
        lease = self.lease
        tenant = lease.assignment.assignor if lease.assignment else lease.tenant
        review = "lease_review" if lease.percent else "no_review"
        return [
            "LEASE",
            self._fill("demise", tenant=tenant, on=self._day(lease.begins, absolute=True)),
            self._fill("lease_rent", rent=self._rent(lease.rent)),
            self._fill(review, pc=self._percent(lease.percent)),
            self._aside(lease.begins + 12),
        ]

    def _deed(self, deed: Deed) -> list[str]:
        on = self._day(deed.effective)
        clauses = [self._aside(deed.effective + self.rng.choice((0, 2, 4)))]
        if deed.review:
            collar, cap = (self._percent(bound) for bound in deed.review)
            kind = "indexed" if deed.review.cap > deed.review.collar else "fixed"
            clauses.append(self._fill(kind, on=on, collar=collar, cap=cap))
        if deed.cap:
            clauses.append(self._fill("new_cap", on=on, cap=self._percent(deed.cap)))
        if deed.new_rent:
            clauses.append(self._fill("new_rent", on=on, rent=self._rent(deed.new_rent)))
        if deed.added_rent:
            clauses.append(self._fill("added_rent", on=on, rent=self._rent(deed.added_rent)))
        self.rng.shuffle(clauses)
        recital = self._fill("recital", rent=self._rent(self.lease.rent), pc=self._percent(1.5))
        return [self._fill("deed_title"), recital, *clauses, self._fill("testimonium")]

    def _letter(self, concession: Concession) -> list[str]:
        last = days_before(concession.ends, 1)
        terms = self._fill(
            "concession",
            on=self._day(concession.begins),
            last=f"{last.day} {last:%B %Y}",
            quarters=str(concession.ends - concession.begins),
            off=self._percent(concession.percent),
            pays=self._percent(100 - concession.percent),
        )
        return ["SIDE LETTER", terms, "This letter is given on the Landlord's usual terms."]

    def _assign(self, assignment: Assignment) -> list[str]:
        on = self._day(assignment.effective)
        return [
            "LICENCE TO ASSIGN",
            self._fill("assignment", old=assignment.assignor, new=self.lease.tenant, on=on),
            self._fill("in_group" if assignment.within_group else "outside_group"),
        ]

    def _aside(self, quarter: int) -> str:
        sum_, percent = self.rng.randrange(4, 40) * 200, self.rng.choice((3, 4, 5, 6))
        return self._fill("aside", on=self._day(quarter), sum=f"£{sum_:,}", pc=f"{percent}%")

    def _fill(self, precedent: str, **blanks: str) -> str:
        return self.rng.choice(precedents.CLAUSES[precedent]).format(**blanks)

    def _day(self, quarter: int, absolute: bool = False) -> str:
        years, odd = divmod(quarter - self.lease.begins, 4)
        if not (absolute or odd) and years < len(ORDINALS) and self.rng.random() < 0.6:
            return f"the {ORDINALS[years]} anniversary of the Term Commencement Date"
        form = self.rng.choice(("1 %B %Y", "1st %B %Y", "the first day of %B %Y", "%d/%m/%Y"))
        return first_day(quarter).strftime(form)

    def _percent(self, percent: float) -> str:
        if 1 <= percent <= 10 and self.rng.random() < 0.4:
            return f"{NUMBERS[int(percent)]}{FRACTIONS[percent % 1]} per cent"
        return f"{percent:g}" + self.rng.choice(("%", " per cent"))

    def _rent(self, yearly: int) -> str:
        if self.rng.random() < 0.3:
            return f"£{yearly // 4:,} per quarter"
        return f"£{yearly:,} " + self.rng.choice(("per annum", "a year"))
