"""Which shifts a carer can work, and will work without feeling owed a day."""

from __future__ import annotations

import json
from pathlib import Path

from board import Board, Slot

_RULES = json.loads(Path(__file__).with_name("house_rules.json").read_text(encoding="utf-8"))
WEEKS_AHEAD: int = -(-_RULES["notice_days"] // 7)
SIGNED_OFF: list[str] = _RULES["signed_off"]
DRIVER_OF: dict[str, str] = _RULES["lifts"]
DIARY: dict[str, list[int]] = _RULES["diary"]
EXTRA_SHIFTS: dict[str, int] = _RULES["extra_shifts"]


def suits(board: Board, carer: str, slot: Slot) -> bool:
    """Everything but lifts and hours, which depend on who else is placed."""
    day, shift = slot
    if day % 7 in DIARY.get(carer, ()) or not board.lawful(carer, slot):
        return False
    duties = board.duties[carer]
    first = last = day
    while first - 1 in duties:
        first -= 1
    while last + 1 in duties:
        last += 1
    if last - first >= _RULES["longest_run"]:
        return False
    step, clash = (-1, "night") if shift == "day" else (1, "day")
    return all(duties.get(day + step * n) != clash for n in range(1, _RULES["clear_days"] + 1))


def has_lift(board: Board, carer: str, slot: Slot) -> bool:
    return carer not in DRIVER_OF or DRIVER_OF[carer] in board.teams[slot]


def shifts_left(board: Board, carer: str, week: int, overtime: bool) -> int:
    if (carer, week) in board.away:
        return 0
    return board.contract_left(carer, week) + overtime * EXTRA_SHIFTS.get(carer, 0)
