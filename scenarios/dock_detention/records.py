"""What the TMS gets to see of the world: stale terms, three gate feeds and their clocks."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, datetime, timedelta

import fdekit
from clocks import HEAD_OFFICE, minutes, office_day, offset_rows, stamp, to_local
from world import ACCOUNTS, CARRIERS, ON_HOLD, SITES, Stop, zone_of

Row = dict[str, object]

PARAMS = fdekit.params()
CLOCKS = {
    "portico": PARAMS["portico_clock"],
    "yardeye": PARAMS["yardeye_clock"],
    "guard_log": "site time",
}
UPGRADED_FEED = PARAMS["upgraded_feed"].lower()
UPGRADE_DAY = date.fromisoformat(PARAMS["upgrade_day"])
ACCOUNT_IDS = {name: number for number, name in enumerate(ACCOUNTS, 101)}
SITE_IDS = {site: number for number, site in enumerate(SITES, 1)}


def reference_rows() -> Iterator[tuple[str, Row]]:
    """(table, row) for the tables that do not grow."""
    renewed = {PARAMS[f"{term}_rider_account"] for term in ("free", "rate", "cap")}
    for name, terms in ACCOUNTS.items():
        key = {"account_id": ACCOUNT_IDS[name]}
        renewed_on = "2026-09-01" if name in renewed else "2025-01-01"
        yield "accounts", {**key, "name": name, "renewed_on": renewed_on}
        yield "account_terms", {**key, **terms._asdict(), "keyed_on": "2025-01-06"}
    for name, since in zip(ON_HOLD, ("2026-02-11", "2026-03-24")):
        hold = {"account_id": ACCOUNT_IDS[name], "since": since, "note": "temp, per Dale"}
        yield "billing_holds", hold
    for site, site_id in SITE_IDS.items():
        zone = HEAD_OFFICE if PARAMS["site_zones_lost"] else zone_of(site)
        where = {"city": site.city, "state": site.state, "time_zone": zone}
        yield "sites", {"site_id": site_id, "account_id": ACCOUNT_IDS[site.account], **where}
    for number, name in enumerate(CARRIERS, 1):
        yield "carriers", {"carrier_id": number, "name": name}
    for row in offset_rows():
        yield "utc_offsets", row


def stop_rows(stop: Stop) -> Iterator[tuple[date, str, Row]]:
    """(night it is loaded, table, row) for everything that a stop leaves behind."""
    key = {"stop_id": stop.id}
    slots = [stamp(to_local(booking.slot, zone_of(stop.site))) for booking in stop.bookings]
    opened = office_day(stop.turned_away or stop.arrived)
    header = {
        "site_id": SITE_IDS[stop.site],
        "carrier_id": CARRIERS.index(stop.carrier) + 1,
        "handling": "live" if stop.live else "drop",
        "appointment": slots[-1],
    }
    yield opened, "stops", {**key, **header}
    for seq, (slot, booking) in enumerate(zip(slots, stop.bookings), 1):
        entry = {"entered_by": booking.entered_by, "confirmation": booking.confirmation}
        yield opened, "appointment_log", {**key, "seq": seq, "slot": slot, **entry}

    for direction, moment in _scans(stop):
        night = office_day(moment)
        if stop.site.feed == "guard_log":
            night = office_day(stop.left) + timedelta(days=stop.upload_days)
        scan = {"direction": direction, "stamped_at": _gate_stamp(stop, moment, night)}
        yield night, "gate_events", {**key, "feed": stop.site.feed, **scan, "loaded_on": str(night)}

    if stop.geofence:
        entered, exited = stop.geofence
        visit = {"entered_utc": stamp(entered), "exited_utc": stamp(exited)}
        yield office_day(exited), "eld_visits", {**key, **visit}


def _scans(stop: Stop) -> list[tuple[str, datetime]]:
    scans = []
    if stop.turned_away:
        scans += [("in", stop.turned_away), ("out", stop.turned_away + minutes(6))]
    scans.append(("in", stop.arrived))
    if stop.exit_scanned:
        scans.append(("out", stop.left))
    return scans * 2 if stop.sent_twice else scans


def _gate_stamp(stop: Stop, moment: datetime, night: date) -> str:
    upgraded = stop.site.feed == UPGRADED_FEED and night >= UPGRADE_DAY
    clock = PARAMS["upgraded_clock"] if upgraded else CLOCKS[stop.site.feed]
    if clock == "UTC":
        return stamp(moment)
    zone = {"Omaha time": HEAD_OFFICE, "site time": zone_of(stop.site)}[clock]
    return stamp(to_local(moment, zone))
