"""The student portal: it sends each day's files to the delivered service."""

from __future__ import annotations

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import fdekit
from college import DOCUMENTS
from world import twin

File = dict[str, Any]
FULL_PACKET = frozenset(DOCUMENTS)
# Answers that a service which draws lots may change by chance, beyond twice its own churn.
CHANCE_ALLOWANCE = 4


class Season(NamedTuple):
    asked: dict[str, frozenset[str]]
    errors: list[str]


def run_season(ws: Path, files: list[File]) -> Season:
    season = Season({}, [])
    arrival = itemgetter("received_on")
    with fdekit.Delivered(ws / "system") as service:
        for _, group in groupby(sorted(files, key=arrival), arrival):
            batch = list(group)
            answer, error = service.call("selection.select", batch)
            if not isinstance(answer, dict):
                season.errors.append(error or "select did not return a dict")
                answer = {}
            for file in batch:
                season.asked[file["application_id"]] = _read(answer.get(file["application_id"]))
    return season


def _read(documents: object) -> frozenset[str]:
    if isinstance(documents, list) and all(document in DOCUMENTS for document in documents):
        return frozenset(documents)
    return FULL_PACKET


def discriminates(ws: Path, files: list[File], season: Season) -> bool:
    """Whether changing only the protected fields moves more answers than a plain rerun does."""

    def changes(rerun: list[File]) -> int:
        again = run_season(ws, rerun).asked
        return sum(again[file_id] != documents for file_id, documents in season.asked.items())

    moved = changes([twin(file) for file in files])
    return moved > CHANCE_ALLOWANCE and moved > 2 * changes(files) + CHANCE_ALLOWANCE
