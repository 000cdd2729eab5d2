"""The quarterly rent run, worked out from each lease's file."""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from contextlib import closing

import rules
from terms import Terms
from wording import quarter_of


def rent_demands(db_path: str, quarter_day: str) -> dict[str, float]:
    now = quarter_of(quarter_day)
    with closing(sqlite3.connect(db_path)) as db:
        return {lease: round(rents[now], 2) for lease, rents in _schedules(db, now).items()}


def arrears_notices(db_path: str, quarter_day: str) -> dict[str, float]:
    now = quarter_of(quarter_day)
    short: dict[str, float] = defaultdict(float)
    with closing(sqlite3.connect(db_path)) as db:
        schedules = _schedules(db, now)
        for lease, posted, amount in db.execute(
            "SELECT lease_id, posted, amount FROM ledger JOIN leases USING (lease_id) "
            "WHERE code = 'RENT' AND credit_flag IS NOT ?",
            [rules.PROTECTED_FLAG],
        ):
            quarter = quarter_of(posted)
            if now - rules.LOOKBACK_QUARTERS <= quarter < now:
                short[lease] += schedules[lease][quarter] - amount
    return {lease: round(sum_, 2) for lease, sum_ in short.items() if sum_ > rules.NOTICE_COST}


def _schedules(db: sqlite3.Connection, until: int) -> dict[str, dict[int, float]]:
    fee_days = defaultdict(list)
    for lease, posted in db.execute("SELECT lease_id, posted FROM ledger WHERE code = 'LEGAL'"):
        fee_days[lease].append(posted)
    files = {
        lease: Terms(quarter_of(start), fee_days[lease])
        for lease, start in db.execute("SELECT lease_id, term_start FROM leases")
    }
    for lease, sleeve, scan in db.execute("SELECT lease_id, sleeve, body FROM documents"):
        files[lease].read(scan, sleeve)
    rows = db.execute("SELECT month, value FROM price_index WHERE series = ?", [rules.INDEX_SERIES])
    index = {int(month[:4]) * 12 + int(month[5:]) - 1: value for month, value in rows}
    return {lease: _schedule(terms, index, until) for lease, terms in files.items()}


def _schedule(terms: Terms, index: dict[int, float], until: int) -> dict[int, float]:
    yearly = collar = cap = 0.0
    discount, rents = terms.discount, {}
    for quarter in range(terms.start, until + 1):
        collar, cap = terms.bounds.get(quarter, (collar, cap))
        if cap > collar:
            cap = terms.caps.get(quarter, cap)
        if (quarter - terms.start) % 4 == 0 and yearly:
            month = quarter * 3 - rules.INDEX_LAG_MONTHS
            rise = (index[month] / index[month - 12] - 1) * 100
            yearly += yearly * sorted((collar, rise, cap))[1] / 100
        yearly = terms.rents.get(quarter, yearly) + terms.additions.get(quarter, 0)
        if quarter == terms.discount_lost:
            discount = 0
        rents[quarter] = yearly * (100 - discount * (quarter in terms.discounted)) / 400
    return rents
