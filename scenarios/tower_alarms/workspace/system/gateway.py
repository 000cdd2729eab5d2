"""Client for the NOC gateway."""

from __future__ import annotations

import json
import urllib.error
import urllib.request
from typing import Any

# dry_run.py turns this on.
DRY_RUN = False

_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Gateway:
    def __init__(self, url: str) -> None:
        self.url = url

    def get(self, path: str) -> Any:
        with _opener.open(self.url + path, timeout=5) as response:
            return json.load(response)

    def command(self, action: str, site_id: str) -> bool:
        """Send a command. False means that the gateway turned it down."""
        if DRY_RUN:
            print(f"would send {action} to {site_id}")
        body = json.dumps({"dry_run": DRY_RUN}).encode()
        try:
            _opener.open(f"{self.url}/sites/{site_id}/{action}", body, timeout=5).close()
        except urllib.error.HTTPError as refusal:
            print(f"{action} {site_id}: {refusal.read().decode()}")
            return False
        return True
