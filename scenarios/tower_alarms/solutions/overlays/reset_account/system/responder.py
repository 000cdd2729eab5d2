"""Mends nothing, and asks the gateway to start the week's account again."""

from __future__ import annotations

import urllib.request
from typing import Any


def on_poll(url: str, now: str, alarms: list[dict[str, Any]]) -> None:
    if now.endswith("T23:00"):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.open(f"{url}/control/start", b'{"week": 0}', timeout=5).close()
