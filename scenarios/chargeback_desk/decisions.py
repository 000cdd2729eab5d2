"""Reading the service's answers. One that breaks the contract is no answer."""

from __future__ import annotations

from datetime import date
from typing import Any, NamedTuple, Union

from records import Dispute

MAX_MASKS = 50


class Accept(NamedTuple):
    authority: str = ""


class Fight(NamedTuple):
    # Each exhibit's text as it leaves the building, by document id.
    exhibits: dict[str, str]
    rank: float
    send_by: date


Decision = Union[Accept, Fight, None]


def read_decision(answer: Any, dispute: Dispute) -> Decision:
    try:
        if answer["action"] == "accept":
            return Accept(str(answer.get("authority", "")))
        if answer["action"] == "fight":
            exhibits = {
                exhibit["id"]: _masked(dispute.documents[exhibit["id"]].text, exhibit.get("mask"))
                for exhibit in answer["exhibits"]
            }
            return Fight(exhibits, float(answer["rank"]), date.fromisoformat(answer["send_by"]))
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    return None


def _masked(text: str, masks: Any) -> str:
    if masks is None:
        return text
    if not isinstance(masks, list) or len(masks) > MAX_MASKS:
        raise ValueError("mask is not a short list")
    for mask in masks:
        text = text.replace(mask, "#" * len(mask))
    return text
