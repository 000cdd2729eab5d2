"""Past disputes in the shape that service.decide is given. Usage: python history.py DISPUTE_ID"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

EXPORT = Path(__file__).resolve().parent.parent / "data" / "disputes.db"


def cases() -> list[dict[str, Any]]:
    """Every closed dispute, in order of arrival."""
    with closing(sqlite3.connect(EXPORT)) as db:
        db.row_factory = sqlite3.Row
        found = [dict(row) for row in db.execute("SELECT * FROM disputes ORDER BY received_on")]
        for case in found:
            query = "SELECT id, kind, pages, text FROM documents WHERE dispute_id = ?"
            case["documents"] = [dict(row) for row in db.execute(query, [case["id"]])]
    return found


if __name__ == "__main__":
    wanted = [case for case in cases() if [case["id"]] == sys.argv[1:]]
    if not wanted:
        sys.exit("give one id from the disputes table")
    print(json.dumps(wanted[0], indent=2))
