"""Shows the clauses of a lease that best fit a question: question_box.py DB LEASE_ID WORDS…"""

import re
import sqlite3
import sys

if __name__ == "__main__":
    db_path, lease_id, *words = sys.argv[1:]
    scans = sqlite3.connect(db_path).execute(
        "SELECT body FROM documents WHERE lease_id = ?", [lease_id]
    )
    clauses = [clause for (body,) in scans for clause in re.split(r"\n\d\. ", body)]
    clauses.sort(key=lambda clause: -sum(word.lower() in clause.lower() for word in words))
    print("\n\n".join(clauses[:3]))
