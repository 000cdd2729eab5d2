"""Writing a claim's notes: the true story told in pieces, among false leads and routine."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta

import medical
import phrases
from claims import Claim, Note
from parties import PARTIES, Party
from recovery import RULES, is_public, needs_part, statute_ends

_LONG_WORD = re.compile(r"\b(" + "|".join(phrases.SHORTHAND) + r")\b")
_SLIPPERY_WORD = re.compile(r"\b[a-z]{5,}\b")
_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_CASES: list[Callable[[str], str]] = [str, str, str.lower, str.upper]
INSURED_FAULTS = [0, 0, 0, 0, 10, 20, 20, 30, 70, 70, 80, 80]


class Diary:
    """One adjuster's notes on one claim."""

    def __init__(self, claim: Claim, rng: random.Random) -> None:
        self._claim, self._rng = claim, rng
        self._separator = rng.choice([". ", ". ", "; ", " // "])
        self._abbreviates = rng.random() < 0.6
        self._case = rng.choice(_CASES)

    def notes(self, injured: bool) -> list[Note]:
        claim, rng = self._claim, self._rng
        said = [*self._blame(), *self._fault(), *self._part(), *self._paperwork()]
        asides = [*rng.sample(phrases.ROUTINE, rng.randint(2, 4)), *self._bystanders()]
        for aside in asides + ([medical.sentence(rng)] if injured else []):
            said.insert(rng.randint(0, len(said)), aside)
        entries = [("FNOL", [self._first_notice()])]
        while said:
            count = rng.randint(1, 3)
            entries.append((rng.choice(["GEN", "GEN", "CALL", "INV"]), said[:count]))
            del said[:count]
        if injured and rng.random() < 0.6:
            entries.append(("MED", [medical.sentence(rng)]))
        span = claim.closed_on - claim.reported_on
        return [
            Note(claim.reported_on + span * at // len(entries), kind, self._styled(sentences))
            for at, (kind, sentences) in enumerate(entries)
        ]

    def _first_notice(self) -> str:
        claim = self._claim
        return self._say(
            phrases.FIRST_NOTICE,
            what=self._rng.choice(phrases.HAPPENED[claim.cause]),
            day=self._day(claim.loss_date),
            sent=self._day(claim.reported_on),
            town=self._rng.choice(phrases.TOWNS),
            state=claim.loss_state,
        )

    def _blame(self) -> Iterator[str]:
        suspect, liable = self._claim.suspect, self._claim.liable
        if suspect is None:
            return
        if suspect == liable:
            if self._rng.random() < 0.25:
                yield self._say(phrases.HEARSAY, party=self._name(suspect))
            yield self._finding(suspect)
        elif self._rng.random() < 0.35:
            yield self._say(phrases.HEARSAY, party=self._name(suspect))
            if liable:
                yield self._finding(liable)
        else:
            yield self._finding(suspect)
            former = self._name(suspect)
            if liable:
                yield self._say(phrases.BLAME_MOVED, former=former, party=self._name(liable))
            else:
                yield self._say(phrases.CLEARED, party=former)

    def _finding(self, party: Party) -> str:
        ways = phrases.BLAME.get(party.cause) or phrases.BLAME.get(party.trade)
        ways = (ways or phrases.BLAME["network"]) + phrases.BLAME_ANYONE
        return self._say(ways, party=self._name(party))

    def _bystanders(self) -> Iterator[str]:
        claim = self._claim
        on_road = claim.cause == "collision"
        trade, ways = ("fleet", phrases.ONLOOKER) if on_road else ("contractor", phrases.REPAIRER)
        others = [p for p in PARTIES if p.trade == trade and p not in (claim.suspect, claim.liable)]
        if self._rng.random() < 0.55:
            other = self._name(self._rng.choice(others))
            if claim.liable and self._rng.random() < 0.3:
                ways = phrases.HEARSAY + phrases.CLEARED[:2]
            yield self._say(ways, party=other)

    def _fault(self) -> Iterator[str]:
        claim, rng = self._claim, self._rng
        if claim.cause != "collision" or claim.suspect is None:
            return
        earlier = rng.choice(INSURED_FAULTS)
        if earlier != claim.insured_fault and rng.random() < 0.3:
            yield self._split(phrases.SPLIT, earlier)
            yield self._split(phrases.SPLIT_REVISED, claim.insured_fault)
        else:
            yield self._split(phrases.SPLIT, claim.insured_fault)
        if claim.insured_fault < 50 and rng.random() < 0.2:
            yield self._split(phrases.SPLIT_REFUSED, rng.choice([50, 60]))

    def _split(self, ways: list[str], ours: int) -> str:
        first = ours if self._claim.office == RULES["ours_first_office"] else 100 - ours
        return self._say(ways, first=first, second=100 - first, ours=ours, theirs=100 - ours)

    def _part(self) -> Iterator[str]:
        claim, draw = self._claim, self._rng.random()
        party = claim.liable or claim.suspect
        if party is None or not needs_part(party):
            return
        store, yard = RULES["evidence_store"], RULES["scrap_yard"]
        place, former = (store, yard) if claim.part_kept else (yard, store)
        if draw < 0.2:
            yield self._say(phrases.PART_SENT, place=former)
            yield self._say(phrases.PART_MOVED, place=place, former=former)
        elif draw < 0.35 and not claim.part_kept:
            yield self._say(phrases.PART_LOST)
        else:
            yield self._say(phrases.PART_SENT, place=place)

    def _paperwork(self) -> Iterator[str]:
        claim, rng = self._claim, self._rng
        if claim.liable is None:
            return
        if claim.released or rng.random() < 0.2:
            yield self._say(phrases.RELEASED if claim.released else phrases.NOT_RELEASED)
        if claim.notice_served:
            yield self._say(phrases.NOTICE_SERVED)
        elif is_public(claim.liable) and rng.random() < 0.3:
            yield self._say(phrases.NOTICE_UNSERVED)
        if claim.tolled_to:
            yield self._say(phrases.TOLLED, day=self._day(claim.tolled_to))
        elif rng.random() < 0.08:
            wished = statute_ends(claim) + timedelta(180)
            yield self._say(phrases.NOT_TOLLED, day=self._day(wished))

    def _say(self, ways: list[str], **values: object) -> str:
        """One of the ways, now and then with two letters swapped."""
        text = self._rng.choice(ways).format(**values)
        words = list(_SLIPPERY_WORD.finditer(text))
        if not words or self._rng.random() > 0.2:
            return text
        word = self._rng.choice(words)
        at = self._rng.randrange(word.start() + 1, word.end() - 2)
        return text[:at] + text[at + 1] + text[at] + text[at + 2 :]

    def _name(self, party: Party) -> str:
        words, draw = party.name.split(), self._rng.random()
        if draw < 0.15 and len(words) == 3:
            return "".join(word[0] for word in words)
        if draw > 0.88:
            slip = self._rng.randrange(1, len(words[0]))
            words[0] = words[0][:slip] + words[0][slip + 1 :]
        return " ".join(words[: self._rng.randint(1, 3)])

    def _day(self, day: date) -> str:
        month = _MONTHS[day.month - 1]
        return self._rng.choice(
            [
                f"{day.month}/{day.day}/{day.year % 100}",
                f"{day.month:02}/{day.day:02}/{day.year}",
                f"{month} {day.day} {day.year}",
                f"{day.day} {month} {day.year}",
            ]
        )

    def _styled(self, sentences: list[str]) -> str:
        text = self._separator.join(sentences)
        if self._abbreviates:
            text = _LONG_WORD.sub(lambda word: phrases.SHORTHAND[word[0]], text)
        return self._case(text[0].upper() + text[1:])
