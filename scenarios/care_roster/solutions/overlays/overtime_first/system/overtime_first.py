"""Fills every place from the home's own carers, sharing the overtime evenly."""

from __future__ import annotations

from typing import Any

import roster
from board import Board


def plan(request: dict[str, Any]) -> dict[str, Any]:
    answer: dict[str, Any] = roster.plan(request)
    board = Board({**request, "rota": request["rota"] + answer["rota"]})
    for slot in board.slots(1):
        free = [carer for carer in board.carers if board.lawful(carer, slot)]
        free.sort(key=lambda carer: -board.contract_left(carer, 1))
        for carer in free[: board.gap(slot)]:
            board.add(carer, slot)
    return {**answer, "rota": [board.entry(slot, board.teams[slot]) for slot in board.slots(1)]}
