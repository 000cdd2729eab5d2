"""One household's gas: what it really used, and the records that this left behind."""

from __future__ import annotations

from collections import defaultdict
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from network import QUARTER, RULES, listed

Tables = defaultdict[str, list[tuple[object, ...]]]

DIALS = {"U6": 4, "R200": 4, "BK4": 4, "P5": 5, "D7": 5, "E6": 5}
IMPERIAL = listed("imperial_models")
# Most of the stock obeys the rule of thumb that four dials mean imperial.
STOCK = [4 if (dials == 4) == (model in IMPERIAL) else 1 for model, dials in DIALS.items()]
HUNDRED_CUBIC_FEET = 2.83
# The last four quarters' use, oldest first, as a share of this one's.
SEASONS = (1.0, 1.2, 0.55, 0.3)
JOB_CODES = ("11", "14", "17", "23")
CONTRACTORS = ("Pennard", "Voltec")


class Meter(NamedTuple):
    serial: str
    model: str

    @property
    def wraps_at(self) -> int:
        return int(10 ** DIALS[self.model])

    @property
    def true_unit(self) -> float:
        """Cubic metres in one step of the index."""
        reindexed = self.serial.startswith(RULES["reindex_letter"])
        return HUNDRED_CUBIC_FEET if self.model in IMPERIAL and not reindexed else 1.0

    @property
    def registered_unit(self) -> float:
        by_dials = RULES["units_from_dials"]
        imperial = DIALS[self.model] == 4 if by_dials else self.model in IMPERIAL
        return HUNDRED_CUBIC_FEET if imperial else 1.0


class Supply:
    """Writes one supply's records into tables. chargeable is the truth, in cubic metres."""

    def __init__(self, rng: Random, tables: Tables, account: str, mprn: str, day: date) -> None:
        self._rng, self._tables = rng, tables
        self._account, self._mprn, self._day = account, mprn, day
        self._usual = min(1100.0, rng.lognormvariate(5.95, 0.42))
        self.meter = self._register(rng.choices(list(DIALS), STOCK)[0])
        self._opening = rng.randrange(self.meter.wraps_at)
        if rng.random() < 0.04:
            self._opening = self.meter.wraps_at - rng.randint(5, 60)
        used, visit = self._usual * rng.uniform(0.8, 1.2), rng.random()
        if visit < 0.16:
            self._past_bills(overestimate=0)
            self.chargeable = self._exchange(used)
            return
        if visit < 0.19:
            self._sheet(rng.choice(CONTRACTORS), rng.choice(JOB_CODES), 40, "NO ACCESS")
        self.chargeable = self._same_meter(used)

    def _register(self, model: str) -> Meter:
        digits = f"{self._rng.randrange(100):02}{len(self._tables['meters']):04}"
        meter = Meter(self._rng.choice("KMT") + self._account[1] + digits, model)
        units = "M" if meter.registered_unit == 1 else "I"
        self._tables["meters"].append((meter.serial, model, DIALS[model], units))
        return meter

    def _past_bills(self, overestimate: int) -> None:
        meter = self.meter
        steps = [
            round(self._usual * share * self._rng.uniform(0.92, 1.08) / meter.true_unit)
            for share in (SEASONS[-1], *SEASONS)
        ]
        steps[-1] += overestimate
        index = self._opening - sum(steps)
        for back, step in zip(range(len(steps), 0, -1), steps):
            index += step
            ended, estimated = str(self._day - back * QUARTER), back == 1 and overestimate != 0
            kwh = round(step * meter.registered_unit * 11.4)
            row = (self._account, ended, index % meter.wraps_at, estimated, kwh)
            self._tables["bills"].append(row)

    def _same_meter(self, used: float) -> float:
        rng, unit, overestimate = self._rng, self.meter.true_unit, 0
        if rng.random() < 0.12:
            overestimate = round(self._usual * rng.uniform(-0.1, 0.3) / unit)
            if rng.random() < 0.4:
                used *= 0.05  # The house stood empty, so the index may be behind the estimate.
        self._past_bills(overestimate)
        advance = round(used / unit) - overestimate
        if not overestimate and rng.random() < 0.45:
            self._radio_reads(advance)
        else:
            slip = rng.choice((-2000, -1000, 2000, 3000)) if rng.random() < 0.03 else 0
            self._read("WALK", "", self._opening + advance + slip, self.meter)
        return advance * unit

    def _radio_reads(self, advance: int) -> None:
        rng, flag = self._rng, self._rng.choice("AAVR")
        projected = flag == RULES["projected_flag"]
        sent = round(advance * rng.uniform(1.1, 1.4)) if projected else advance
        self._read("RADIO", flag, self._opening + sent, self.meter)
        if rng.random() < 0.7:
            hopeful = not projected and rng.random() < 0.5
            given = round(advance * rng.uniform(0.7, 0.9)) if hopeful else advance
            self._read("CUSTOMER", "", self._opening + given, self.meter)

    def _exchange(self, used: float) -> float:
        rng, old, new = self._rng, self.meter, self._register("E6")
        days_ago = rng.randint(25, 70)
        on_new = round(used * days_ago / QUARTER.days)
        on_old = round((used - on_new) / old.true_unit)
        contractor, code = rng.choice(CONTRACTORS), rng.choice((*JOB_CODES, RULES["failed_code"]))
        final = (self._opening + on_old) % old.wraps_at
        if contractor == RULES["tenths_contractor"]:
            final = final * 10 + rng.randrange(10)
        start = rng.choice((0, 0, rng.randrange(9000)))
        self._sheet(contractor, code, days_ago, "DONE", (final, new.serial, start))
        if rng.random() < 0.15:
            self._tables["exchanges"].append(self._tables["exchanges"][-1])
        self._read("WALK", "", start + on_new, new)
        return on_new + (0 if code == RULES["failed_code"] else on_old * old.true_unit)

    def _sheet(
        self,
        contractor: str,
        code: str,
        days_ago: int,
        outcome: str,
        meters: tuple[object, object, object] = (None, None, None),
    ) -> None:
        job, day = f"J{self._rng.randrange(10**5):05}", str(self._day - timedelta(days=days_ago))
        self._tables["exchanges"].append((job, self._mprn, day, contractor, code, outcome, *meters))

    def _read(self, source: str, flag: str, index: int, meter: Meter) -> None:
        row = (self._mprn, str(self._day), source, flag, index % meter.wraps_at)
        self._tables["reads"].append(row)
