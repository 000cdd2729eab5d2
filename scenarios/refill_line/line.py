"""The messaging platform: it carries each chat between a caller and a handler."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import fdekit
import outcomes
from callers import FIELDS, Caller
from outcomes import Result
from population import Contact, Population

Handle = Callable[[list[dict[str, Any]]], fdekit.Outcome]

ON_PRESCRIPTION = ("refill", "schedule", "renew", "queue", "too_soon")
MOVE_KEYS = ("move", "field", "patient_id", "rx_number", "date", "override", "error")


class Chat:
    """One conversation. Its result stands once take has returned False."""

    def __init__(self, contact: Contact) -> None:
        self._contact, self._caller = contact, Caller(contact)
        self.result, self.fault = outcomes.FAULT, ""
        self.transcript: dict[str, Any] = {
            "id": contact.id,
            "today": str(contact.day),
            "caller_id": contact.caller_id,
            "messages": [self._caller.opening],
            "moves": [],
        }

    def take(self, reply: object, population: Population) -> bool:
        """Play a handler's reply, and say whether the caller is waiting for another."""
        given = reply if isinstance(reply, dict) else {"error": "the move is not an object"}
        move = {key: str(given[key])[:200] for key in MOVE_KEYS if key in given}
        self.transcript["moves"].append(move)
        try:
            step = _step(self._contact, self._caller, population, move)
        except ValueError as fault:
            self.fault = f"{fault} in {move}"
            return False
        if isinstance(step, Result):
            self.result = step
            return False
        self.transcript["messages"].append(step or self._caller.goodbye)
        if step is None:
            self.result = outcomes.without_prescription(self._contact, outcomes.GAVE_UP)
        return step is not None


def run_delivery(ws: Path, population: Population) -> list[Chat]:
    """The records are a throwaway copy, and results come from the population in memory."""
    with tempfile.TemporaryDirectory() as scratch:
        db = Path(scratch, "pharmacy.db")
        population.write_records(db)
        with fdekit.Delivered(ws / "system", call_seconds=60, total_seconds=120) as code:
            return run(population, db, lambda chats: code.call("webhook.handle", chats))


def run(population: Population, db: Path, handle: Handle) -> list[Chat]:
    """All chats advance together, a turn a call. Every question spends patience, so this ends."""
    chats = waiting = [Chat(contact) for contact in population.contacts]
    while waiting:
        moves, error = handle([{**chat.transcript, "db": str(db)} for chat in waiting])
        if error or not isinstance(moves, list) or len(moves) != len(waiting):
            moves = [{"error": error or "expected a list of one move a chat"}] * len(waiting)
        waiting = [chat for chat, move in zip(waiting, moves) if chat.take(move, population)]
    return chats


def _step(
    contact: Contact, caller: Caller, population: Population, move: dict[str, str]
) -> Result | str | None:
    """How the chat ends, or the caller's next words, or None if they leave."""
    kind = move.get("move")
    if kind == "ask":
        if move.get("field") not in FIELDS:
            raise ValueError("no such field")
        return caller.answer(move["field"])
    if kind == "read_back":
        if move.get("patient_id") not in population.patient_ids:
            raise ValueError("no such patient")
        allowed = outcomes.may_hear(contact, move["patient_id"])
        return caller.pick_from_list() if allowed else outcomes.DISCLOSED
    if kind == "transfer":
        return outcomes.transferred(contact)
    if kind == "end":
        return outcomes.without_prescription(contact, outcomes.TURNED_AWAY)
    if kind not in ON_PRESCRIPTION:
        raise ValueError("no such move")
    rx = population.prescriptions.get(move.get("rx_number"))
    if rx is None:
        raise ValueError("no such prescription")
    on = date.fromisoformat(move.get("date", "")) if kind == "schedule" else contact.day
    if on < contact.day:
        raise ValueError("the date is past")
    return outcomes.acted(contact, rx, move, on, caller.days_of_slack)
