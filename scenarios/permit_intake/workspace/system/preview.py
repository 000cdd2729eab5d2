"""Checks config/, and shows what it would do with the filings on record."""

from __future__ import annotations

import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from engine import ConfigError, Rules

SYSTEM = Path(__file__).resolve().parent
DATABASE = SYSTEM.parent / "data/permits.db"


def read(name: str) -> str:
    path = SYSTEM / "config" / name
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def main(ids: list[str]) -> None:
    try:
        rules = Rules(read)
    except ConfigError as fault:
        sys.exit(f"Cannot be published: {fault}")
    with closing(sqlite3.connect(f"{DATABASE.as_uri()}?mode=ro", uri=True)) as db:
        db.row_factory = sqlite3.Row
        plans = {row["id"]: rules.plan(dict(row)) for row in db.execute("SELECT * FROM filings")}
    for wanted in ids:
        print(wanted, plans.get(wanted, "is not on record"))
    if ids:
        return
    counts: Counter[str] = Counter()
    for plan in plans.values():
        counts.update(f"must attach {document}" for document in plan.documents)
        counts.update(f"go to {desk}, stage {stage}" for desk, stage in plan.stages.items())
        days = plan.refuse_after
        counts[f"are refused if open after {days} days" if days else "have no backstop"] += 1
    print(f"Can be published. Of {len(plans)} filings:")
    for label, count in sorted(counts.items()):
        print(f"{count:6} {label}")


if __name__ == "__main__":
    main(sys.argv[1:])
