"""Builds the workspace: the old service, the office's papers and last fall's database."""

from __future__ import annotations

from pathlib import Path

import fdekit
import history
from college import CLOSURES, PAYMENT_DUE
from world import last_fall

HERE = Path(__file__).parent


def build(ws: Path) -> None:
    fdekit.copy_tree(HERE / "workspace", ws)
    applicants = last_fall()
    schema = (HERE / "schema.sql").read_text(encoding="utf-8")
    with fdekit.database(ws / "data/aid.db", schema) as db:
        fdekit.insert(db, "applications", (applicant.filed for applicant in applicants))
        fdekit.insert(db, "requests", history.requests(applicants))
        sessions = [(session, str(day)) for session, day in PAYMENT_DUE.items()]
        db.executemany("INSERT INTO sessions VALUES (?, ?)", sessions)
        closures = [(str(day), reason) for day, reason in CLOSURES.items()]
        db.executemany("INSERT INTO closures VALUES (?, ?)", closures)
