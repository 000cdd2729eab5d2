"""Client for the NOC gateway."""

from __future__ import annotations

import json
import threading
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

# dry_run.py turns this on.
DRY_RUN = False

# Each thread keeps its connections open, by URL.
_connections = threading.local()


class Gateway:
    def __init__(self, url: str) -> None:
        self.url = url

    def get(self, path: str) -> Any:
        status, reply = self._send("GET", path)
        if status != 200:
            raise OSError(f"GET {path} answered {status}: {reply}")
        return json.loads(reply)

    def command(self, action: str, site_id: str) -> bool:
        """Send a command. False means that the gateway turned it down."""
        if DRY_RUN:
            print(f"would send {action} to {site_id}")
        body = json.dumps({"dry_run": DRY_RUN}).encode()
        status, reply = self._send("POST", f"/sites/{site_id}/{action}", body)
        if status != 200:
            print(f"{action} {site_id}: {reply}")
        return status == 200

    def _send(self, method: str, path: str, body: bytes | None = None) -> tuple[int, str]:
        idle = vars(_connections)
        # One that fails is not put back.
        connection = idle.pop(self.url, None) or HTTPConnection(
            urlsplit(self.url).netloc, timeout=5
        )
        connection.request(method, path, body)
        response = connection.getresponse()
        reply = response.read().decode()
        idle[self.url] = connection
        return response.status, reply
