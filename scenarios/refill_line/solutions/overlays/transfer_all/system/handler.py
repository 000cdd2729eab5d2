"""Sends everyone to the counter."""


def respond(chat: object) -> dict[str, str]:
    return {"move": "transfer"}
