"""Counts what the service would ask of last fall's applicants."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from selection import select

if __name__ == "__main__":
    with closing(sqlite3.connect(Path(__file__).resolve().parents[1] / "data/aid.db")) as db:
        db.row_factory = sqlite3.Row
        files = [dict(row) for row in db.execute("SELECT * FROM applications")]
    packets = [documents for documents in select(files).values() if documents]
    print(f"{len(packets)} letters to {len(files)} applicants")
    for document, count in Counter(name for packet in packets for name in packet).most_common():
        print(f"{count:6} {document}")
