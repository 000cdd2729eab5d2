"""Usage: migrate.py SOURCE.db TARGET.db. SOURCE is only read."""

import json
import sqlite3
import sys
from pathlib import Path

import target
from consent import Consent
from identity import Directory, name_key
from retention import Retention


def main(source_path: str, target_path: str) -> None:
    rules = json.loads(Path("config", "rules.json").read_text(encoding="utf-8"))
    source = sqlite3.connect(f"{Path(source_path).resolve().as_uri()}?mode=ro", uri=True)
    source.row_factory = sqlite3.Row
    directory = Directory(source)
    consent, retention = Consent(source, directory, rules), Retention(source, rules)
    people = []
    for records in directory.people(rules["personal_key"]):
        if not retention.must_go(records):
            status = "marketable" if consent.stands(records) else "no_marketing"
        elif retention.is_held(records):
            status = "restricted"
        else:
            continue
        name = max((r["full_name"] for r in reversed(records)), key=lambda n: bool(name_key(n)))
        ids, newest = [record["contact_id"] for record in records], records[-1]
        address = directory.address(newest["email"])
        people.append(target.Person(ids, name, address, newest["account_id"], status))
    target.write(target_path, people)


if __name__ == "__main__":
    main(*sys.argv[1:])
