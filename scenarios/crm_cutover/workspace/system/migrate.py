"""Usage: migrate.py SOURCE.db TARGET.db. SOURCE is changed in place."""

import sqlite3
import sys

import prepare
import target
import transform


def main(source_path: str, target_path: str) -> None:
    source = sqlite3.connect(source_path)
    source.row_factory = sqlite3.Row
    prepare.tidy(source)
    people = transform.people(source)
    target.write(target_path, people)
    print(f"{len(people)} people written")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
