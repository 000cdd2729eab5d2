"""What the shops report. Corrections and late territories are drawn alike, so look alike."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

import fdekit
from quarters import USAGE_MONTHS, day, month
from roster import Recording, Roster

DOWNLOADS = "Bandstall"
# Usual monthly quantity, pence for each, and months until the report comes.
SOURCES = {"Tidewave": (200_000, 0.35, 2), "Clipjar": (260_000, 0.14, 3), DOWNLOADS: (150, 68, 1)}


class Line(NamedTuple):
    """deal_id is the truth, and empty for another label's track. The rest is as reported."""

    deal_id: str
    isrc: str
    artist: str
    title: str
    quantity: int
    net_p: int


class Report(NamedTuple):
    id: str
    source: str
    usage_month: str
    received_on: str
    lines: list[Line]


def report_sales(roster: Roster) -> list[Report]:
    """Every report, past and to come, in the order of arrival."""
    rng, reports = fdekit.rng("sales"), []
    for source, (_, pence, lag) in SOURCES.items():
        for usage in USAGE_MONTHS:
            files = [(usage + lag, roster.recordings)]
            if source != DOWNLOADS and (usage + lag) % 3 == 1:
                files.append((usage + lag + rng.randint(1, 4), rng.sample(roster.recordings, 12)))
            for arrives, recordings in files:
                lines = [_line(rng, source, recording) for recording in recordings]
                if source == "Clipjar":
                    plays, title = rng.randrange(20_000, 90_000), rng.choice(recordings).title
                    lines.append(Line("", "", "Karaoke Barn", title, plays, int(plays * pence)))
                name = f"{source[:2].upper()}-{rng.getrandbits(40):010x}"
                received_on = day(arrives, rng.randint(5, 25))
                reports.append(Report(name, source, month(usage), received_on, lines))
    return sorted(reports, key=lambda report: report.received_on)


def _line(rng: Random, source: str, recording: Recording) -> Line:
    usual, pence, _ = SOURCES[source]
    quantity = int(usual * recording.deal.popularity * (0.65 + 0.7 * rng.random()))
    isrc, artist, title, dirt = recording.isrc, recording.deal.artist, recording.title, rng.random()
    if dirt < 0.04:
        isrc = f"{isrc[:2]}-{isrc[2:5]}-{isrc[5:7]}-{isrc[7:]}".lower()
    elif dirt < 0.12 and source == "Clipjar":
        isrc, artist = "", artist.replace("&", "and").upper()
        title += " (Official Video)" if dirt < 0.08 else ""
    elif dirt > 0.7 and recording.old_isrc and source == "Tidewave":
        isrc = recording.old_isrc
    return Line(recording.deal.id, isrc, artist, title, quantity, int(quantity * pence))
