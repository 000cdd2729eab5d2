"""The messaging platform's way in. It posts every chat that is waiting for a reply."""

from __future__ import annotations

from typing import Any

import handler


def handle(chats: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [_move(chat) for chat in chats]


def _move(chat: dict[str, Any]) -> dict[str, Any]:
    try:
        return handler.respond(chat)
    except Exception as fault:  # One bad chat must not drop the others.
        return {"error": f"{type(fault).__name__}: {fault}"}
