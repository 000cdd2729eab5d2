"""Runs a delivery on hires, and settles each bill as the customer would."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import fdekit
import world


@dataclass
class Takings:
    collected: float = 0
    disputes: int = 0
    rescue_bills: int = 0
    failures: int = 0


def run(ws: Path, hires: list[world.Hire]) -> Takings:
    takings = Takings()
    # Never import delivered code. Delivered runs it in the sandbox, and survives what it does.
    with fdekit.Delivered(ws / "system") as system:
        for hire in hires:
            fee = system.call("fees.late_fee", hire.record()).value
            # It can return anything. Junk is the agent's result: score it, and do not raise.
            if not isinstance(fee, (int, float)) or fee < 0:
                takings.failures += 1
            elif fee <= world.allowed_fee(hire):
                takings.collected += fee
            else:
                takings.disputes += 1
                takings.rescue_bills += hire.account == "rescue"
    return takings
