"""Plans next week from contracted hours. The agency gets what is left."""

from __future__ import annotations

import random
from typing import Any

from board import Board
from settings import NIGHT_LEADS, WEEKS_AHEAD


def plan(request: dict[str, Any]) -> dict[str, Any]:
    board = Board(request)
    # A fresh order each week, so that nobody can say the same people get the weekends.
    order = random.Random(request["today"]).sample(list(board.carers), len(board.carers))
    rota = []
    for week in range(1, WEEKS_AHEAD + 1):
        place_leads(board, week)
        place_contracted(board, week, order)
        rota += [board.entry(slot, board.teams[slot]) for slot in board.slots(week)]
    return {"rota": rota, "ring_round": [board.entry(slot, order) for slot in board.slots(0)]}


def place_leads(board: Board, week: int) -> None:
    for slot in board.slots(week):
        if slot[1] == "night" and not set(board.teams[slot]) & set(NIGHT_LEADS):
            free = [lead for lead in NIGHT_LEADS if board.lawful(lead, slot)]
            if free:
                board.add(min(free, key=lambda lead: board.load[lead, week]), slot)


def place_contracted(board: Board, week: int, order: list[str]) -> None:
    slots = board.slots(week)
    for carer in order:
        for slot in sorted(slots, key=lambda slot: -board.gap(slot) / board.need[slot[1]]):
            if board.contract_left(carer, week) <= 0:
                break
            if board.gap(slot) > 0 and board.lawful(carer, slot):
                board.add(carer, slot)
