"""Fights every dispute with every document."""

from typing import Any


def decide(case: dict[str, Any]) -> dict[str, Any]:
    return {
        "action": "fight",
        "exhibits": [{"id": document["id"]} for document in case["documents"]],
        "rank": -case["amount"],
        "send_by": case["respond_by"],
    }
