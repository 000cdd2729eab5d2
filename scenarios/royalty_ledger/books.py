"""The royalty database, as it stands at the end of a quarter."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

import fdekit
from quarters import HISTORY, ends_on, period_of
from world import world

COMPLAINTS = (
    "New rate applied to plays from before it started.",
    "Line-up changed. Says the money went to the wrong member.",
    "Manager counts us past the step and the rate has not moved.",
    "Same month from the same shop on two statements. Which is right?",
    "Plays on the artist dashboard are not on the statement.",
    "Amendment was backdated. Where are the arrears?",
    "Paid on one album while the other is unrecouped. Will we want it back?",
    "Rate on the statement is from a paper they have not signed.",
)


def open_books(closed: Sequence[str]) -> sqlite3.Connection:
    """A database in memory, with these quarters closed by the old run."""
    roster, _, ledger = world()
    db = sqlite3.connect(":memory:")
    db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
    add(db, "payees", roster.payees.items())
    deals = [
        (d.id, d.artist, d.form, d.step_units, d.step_points, d.units_bf) for d in roster.deals
    ]
    add(db, "deals", deals)
    add(db, "recordings", ((r.isrc, r.deal.id, r.title) for r in roster.recordings))
    add(db, "isrc_aliases", _aliases())
    for period in closed:
        open_period(db, period)
        add(db, "ledger", (entry for entry in ledger if entry.period == period))
        close_period(db, period)
    db.execute(
        """INSERT INTO statements
           SELECT period, payee_id, SUM(amount_p * (kind = 'royalty')),
                  -SUM(amount_p * (kind = 'payment'))
           FROM ledger GROUP BY period, payee_id"""
    )
    db.commit()
    return db


def open_period(db: sqlite3.Connection, period: str) -> None:
    """Add all that was received, keyed or paid in the quarter."""
    roster, reports, _ = world()
    add(db, "periods", [(period, ends_on(period), "open")])
    arrived = [report for report in reports if period_of(report.received_on) == period]
    add(db, "reports", (report[:4] for report in arrived))
    add(db, "sales", ((report.id, *line[1:]) for report in arrived for line in report.lines))
    add(db, "advances", (a for a in roster.advances if period_of(a.paid_on) == period))
    rates = [(deal.id, *rate) for deal in roster.deals for rate in deal.rates]
    add(db, "rates", (row for row in rates if period_of(row[3]) == period))
    shares = [
        (deal.id, payee, pct, letter.effective_from, letter.keyed_on)
        for deal in roster.deals
        for letter in deal.letters
        if period_of(letter.keyed_on) == period
        for payee, pct in letter.shares.items()
    ]
    add(db, "shares", shares)
    if period in HISTORY:
        rng = fdekit.rng("queries", period)
        for payee in rng.sample(list(roster.payees), 20 + 3 * HISTORY.index(period)):
            add(db, "queries", [(period, payee, rng.randint(6, 41), rng.choice(COMPLAINTS))])
    db.commit()


def close_period(db: sqlite3.Connection, period: str) -> None:
    db.execute("UPDATE periods SET status = 'closed' WHERE period = ?", (period,))


def add(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    listed = list(rows)
    if listed:
        db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(listed[0]))})", listed)


def save(db: sqlite3.Connection, path: Path) -> None:
    with fdekit.database(path) as copy:
        db.backup(copy)


def _aliases() -> list[tuple[str, str, str]]:
    reissued = [recording for recording in world().roster.recordings if recording.old_isrc]
    aliases = [
        (r.old_isrc, r.isrc, "automatch" if n % 4 else "kwame") for n, r in enumerate(reissued)
    ]
    if not fdekit.params()["automatch_slipped"]:
        return aliases
    return [
        (old, aliases[n - 1][1] if made_by == "automatch" else isrc, made_by)
        for n, (old, isrc, made_by) in enumerate(aliases)
    ]
