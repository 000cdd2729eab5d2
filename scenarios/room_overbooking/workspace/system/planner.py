"""The entry point that the PMS calls each morning."""

from __future__ import annotations

from typing import Any

from limits import sell_limit
from walks import walk_list


def plan_night(night: dict[str, Any]) -> dict[str, Any]:
    return {"sell_limit": sell_limit(night), "walk_list": walk_list(night)}
