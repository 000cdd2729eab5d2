"""The customer's database: an inventory that is partly wrong, and four weeks of history."""

from __future__ import annotations

import sqlite3
from pathlib import Path

import fdekit
from network import TENANTS, Site
from simulation import Simulation
from weeks import HOUR, PAST_WEEKS, POLLS, stamp

_SCHEMA = """
CREATE TABLE sites (
    site_id TEXT PRIMARY KEY, area TEXT, subscribers INTEGER, backhaul TEXT,
    nominal_rsl_dbm INTEGER, feeder TEXT, battery_make TEXT, battery_hours INTEGER,
    blue_light INTEGER
);
CREATE TABLE link_plan (site_id TEXT PRIMARY KEY, parent_id TEXT, band_ghz INTEGER);
CREATE TABLE neighbour_scan (site_id TEXT, parent_id TEXT, scanned_on TEXT);
CREATE TABLE site_tenants (site_id TEXT, tenant TEXT, since TEXT, ended TEXT);
CREATE TABLE alarms (
    id TEXT PRIMARY KEY, site_id TEXT, code TEXT, severity TEXT, raised_at TEXT, cleared_at TEXT,
    detail TEXT
);
CREATE TABLE desk_restarts (at TEXT, site_id TEXT, alarm_id TEXT);
CREATE TABLE tickets (site_id TEXT, opened_at TEXT, closed_at TEXT, rsl_dbm INTEGER, note TEXT);
CREATE TABLE complaints (at TEXT, nearest_site_id TEXT, text TEXT);
"""
_NOTES = {
    "hang": ("baseband hung, restarted", "site pingable, cell dead. kicked it", "BBU restart"),
    "lockup": ("modem locked, link reset, others came back too", "reset hop, storm cleared"),
    "dish": ("dish off line after wind, riggers realigned", "riggers attended"),
    "fade": ("cleared before we got to it", "heavy rain, came back by itself"),
}
_VAGUE_NOTES = ("NFF", "cleared", "see other ticket", "")
_COMPLAINTS = ("full bars but calls fail", "signal shows, no data", "can't ring out since morning")


def write_records(path: Path, sites: dict[str, Site]) -> None:
    with fdekit.database(path, _SCHEMA) as db:
        _write_inventory(db, sites)
        for week in PAST_WEEKS:
            sim = Simulation(sites, week)
            _work_the_desk(db, sim)
            fdekit.insert(db, "alarms", sim.journal)
            _write_paperwork(db, sim)


def _write_inventory(db: sqlite3.Connection, sites: dict[str, Site]) -> None:
    rng = fdekit.rng("inventory")
    scan_is_right = fdekit.params()["trusted_table"] == "neighbour_scan"
    for site in sites.values():
        # The flag was set once, for the first tenant's first sites, and never kept up.
        flagged = site.tenant == TENANTS[0] and rng.random() < 0.4
        link = ("microwave", site.nominal_rsl) if site.parent else ("fibre", None)
        row = (site.id, site.area, site.subscribers, *link, site.feeder, site.battery, 8, flagged)
        db.execute("INSERT INTO sites VALUES (?,?,?,?,?,?,?,?,?)", row)
        if site.parent:
            planned, scanned = site.parent, site.paper_parent
            if scan_is_right:
                planned, scanned = str(scanned), planned
            band = rng.choice((13, 18, 23, 38))
            db.execute("INSERT INTO link_plan VALUES (?,?,?)", (site.id, planned, band))
            scans = [(site.id, planned, "2025-03-09"), (site.id, scanned, "2026-10-04")]
            db.executemany("INSERT INTO neighbour_scan VALUES (?,?,?)", scans)
        tenancy = "INSERT INTO site_tenants VALUES (?,?,?,?)"
        if site.tenant:
            name = site.tenant if rng.random() < 0.75 else f"{site.tenant.upper()} LTD"
            since = f"{2018 if flagged else rng.randint(2020, 2025)}-{rng.randint(1, 12):02}-01"
            db.execute(tenancy, (site.id, name, since, None))
        elif rng.random() < 0.15:
            db.execute(tenancy, (site.id, rng.choice(TENANTS), "2020-04-01", "2024-03-31"))


def _work_the_desk(db: sqlite3.Connection, sim: Simulation) -> None:
    """The desk tries the odd restart, so the history shows when one helps and when it harms."""
    rng = fdekit.rng("desk", sim.week.number)
    for _ in range(POLLS):
        for (site, code), alarm in sim.alarms.items():
            tempted = rng.random() < (0.015 if code == "CELL_DOWN" else 0.002)
            if tempted and code != "MAINS_FAIL" and not sim.breach("restart", site):
                sim.command("restart", site)
                db.execute("INSERT INTO desk_restarts VALUES (?,?,?)", (sim.now, site, alarm["id"]))
        sim.advance()


def _write_paperwork(db: sqlite3.Connection, sim: Simulation) -> None:
    week = sim.week.number
    rng = fdekit.rng("paperwork", week)
    complaints = [(rng.randrange(POLLS), rng.choice(list(sim.sites))) for _ in range(30)]
    for fault in sorted(sim.week.faults, key=lambda fault: fault.start):
        if fault.kind in _NOTES:
            note = rng.choice(_NOTES[fault.kind] if rng.random() < 0.7 else _VAGUE_NOTES)
            rsl = sim.sites[fault.site].nominal_rsl - fault.rsl_drop + rng.randint(-2, 2)
            row = (fault.site, stamp(week, fault.start), stamp(week, fault.end), rsl, note)
            db.execute("INSERT INTO tickets VALUES (?,?,?,?,?)", row)
        elif fault.kind == "sleep":
            polls = range(fault.start + HOUR, fault.end)
            complaints += [(poll, fault.site) for poll in polls if rng.random() < 0.04]
    rows = [(stamp(week, at), site, rng.choice(_COMPLAINTS)) for at, site in sorted(complaints)]
    db.executemany("INSERT INTO complaints VALUES (?,?,?)", rows)
