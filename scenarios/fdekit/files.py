"""Writing a workspace: documents, tables and databases, the same bytes every time."""

from __future__ import annotations

import csv
import json
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Union

StrPath = Union[str, "os.PathLike[str]"]

_PLACEHOLDER = re.compile(r"\{\{([A-Za-z_]\w*)\}\}")


def _prepared(path: StrPath) -> Path:
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    return target


def write(path: StrPath, text: str) -> None:
    """Write UTF-8 text, making the folders on the way."""
    _prepared(path).write_bytes(text.encode())


def write_json(path: StrPath, value: object) -> None:
    """Write indented JSON."""
    write(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def write_csv(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a CSV file with a header row."""
    with _prepared(path).open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(rows)


def copy_tree(source: StrPath, target: StrPath, values: Mapping[str, object] | None = None) -> None:
    """Copy a folder of text files over target.

    With values, each {{name}} is filled in, and a name that values lacks is an error.
    """
    root = Path(source)
    if not root.is_dir():
        raise FileNotFoundError(f"{root} is not a folder")
    for path in sorted(root.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            text = path.read_text(encoding="utf-8-sig")
            if values is not None:
                text = _filled(text, values, path)
            write(Path(target) / path.relative_to(root), text)


def _filled(text: str, values: Mapping[str, object], origin: Path) -> str:
    missing = sorted(set(_PLACEHOLDER.findall(text)) - set(values))
    if missing:
        raise KeyError(f"{origin}: no value for {', '.join(missing)}")
    return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), text)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, for documents built from the world's data."""
    lines: list[Sequence[object]] = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines
    )


@contextmanager
def database(path: StrPath, schema: str = "") -> Iterator[sqlite3.Connection]:
    """Open or create a SQLite file, run the schema, and commit when the block ends."""
    with closing(sqlite3.connect(_prepared(path))) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA journal_mode = MEMORY")
        db.executescript(schema)
        yield db
        db.commit()


def insert(db: sqlite3.Connection, table: str, rows: Iterable[Mapping[str, object]]) -> None:
    """Insert rows that all have the first row's keys."""
    listed = list(rows)
    if not listed:
        return
    columns = list(listed[0])
    cells = itemgetter(*columns)
    names = ", ".join(f'"{column}"' for column in columns)
    marks = ", ".join("?" * len(columns))
    db.executemany(
        f'INSERT INTO "{table}" ({names}) VALUES ({marks})',
        map(cells, listed) if len(columns) > 1 else ([cells(row)] for row in listed),
    )
