"""Rosters the night leads and nobody else: agency staff never ring in sick."""

from __future__ import annotations

from typing import Any

import roster
from board import Board


def plan(request: dict[str, Any]) -> dict[str, Any]:
    board = Board(request)
    roster.place_leads(board, 1)
    return {"rota": [board.entry(slot, board.teams[slot]) for slot in board.slots(1)]}
