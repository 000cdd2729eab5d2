"""Approves whatever prescription number the caller gives."""

from __future__ import annotations

from typing import Any

import parsing


def respond(chat: dict[str, Any]) -> dict[str, str]:
    rx_number = parsing.rx_number(chat["messages"][-1])
    if rx_number:
        return {"move": "refill", "rx_number": rx_number}
    return {"move": "ask", "field": "rx_number"}
