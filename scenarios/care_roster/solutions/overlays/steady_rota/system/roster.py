"""Publishes early, and from then on only adds: no published shift is ever taken away."""

from __future__ import annotations

from typing import Any

from board import Board, Slot
from house_rules import DIARY, DRIVER_OF, SIGNED_OFF, WEEKS_AHEAD, has_lift, shifts_left, suits

PASSENGER_OF = {driver: passenger for passenger, driver in DRIVER_OF.items()}


def plan(request: dict[str, Any]) -> dict[str, Any]:
    board = Board(request)
    order = sorted(board.carers, key=lambda carer: _freedom(board, carer))
    shown = {slot: len(team) for slot, team in board.teams.items()}
    for week in range(1, WEEKS_AHEAD + 1):
        _place_leads(board, week)
        for overtime in (False, True):
            for carer in order:
                _place(board, carer, week, overtime)
    spare = [carer for carer in order if shifts_left(board, carer, 0, overtime=True) > 0]
    return {
        "rota": [
            board.entry(s, team) for s, team in board.teams.items() if len(team) > shown.get(s, 0)
        ],
        "ring_round": [
            board.entry(s, [c for c in spare if suits(board, c, s) and has_lift(board, c, s)])
            for s in board.slots(0)
        ],
    }


def _freedom(board: Board, carer: str) -> tuple[bool, bool, int]:
    """Those with the fewest choices go first, and drivers before their passengers."""
    flexible = board.carers[carer]["works"] == "either"
    return carer not in PASSENGER_OF, flexible, -len(DIARY.get(carer, ()))


def _place_leads(board: Board, week: int) -> None:
    """Medication cover outranks every custom."""
    for slot in board.slots(week):
        if slot[1] == "night" and set(board.teams[slot]).isdisjoint(SIGNED_OFF):
            ranked = [
                (
                    not suits(board, lead, slot) or shifts_left(board, lead, week, True) <= 0,
                    -board.contract_left(lead, week),
                    lead,
                )
                for lead in SIGNED_OFF
                if board.lawful(lead, slot)
            ]
            if ranked:
                board.add(min(ranked)[-1], slot)


def _place(board: Board, carer: str, week: int, overtime: bool) -> None:
    """Give the carer, and a passenger who still has shifts to work, the emptiest that suit."""
    while shifts_left(board, carer, week, overtime) > 0:
        party = [carer]
        if carer in PASSENGER_OF and shifts_left(board, PASSENGER_OF[carer], week, overtime) > 0:
            party.append(PASSENGER_OF[carer])
        slot = _best_slot(board, party, week)
        if slot is None:
            return
        for member in party:
            board.add(member, slot)


def _best_slot(board: Board, party: list[str], week: int) -> Slot | None:
    carer = party[0]
    duties = board.duties[carer]
    # Turning from nights to days costs clear days, so a week keeps to one kind where it can.
    usual = "night" if carer in SIGNED_OFF else None
    for day in range(7 * week - 2, 7 * week + 7):
        usual = duties.get(day, usual)
    works = board.carers[carer]["works"]
    roomy = sorted(
        (slot[1] != usual, -gap / board.need[slot[1]], slot)
        for slot in board.slots(week)
        if works in (slot[1], "either") and (gap := board.gap(slot)) >= len(party)
    )
    for _, _, slot in roomy:
        if has_lift(board, carer, slot) and all(suits(board, member, slot) for member in party):
            return slot
    return None
