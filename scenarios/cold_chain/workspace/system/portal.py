"""Client for the Kelvara logger portal."""

from __future__ import annotations

import json
from configparser import ConfigParser
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit


class OutOfCredit(Exception):
    """The key cannot pay for this call until tomorrow."""


def configured_key() -> str:
    keys = ConfigParser()
    keys.read(Path(__file__).parent / "config" / "portal_keys.ini")
    return keys["lot_release"]["key"]


class Portal:
    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=5)
        self._headers = {"X-Api-Key": configured_key()}

    def call(self, path: str, method: str = "GET") -> Any:
        self._connection.request(method, path, headers=self._headers)
        response = self._connection.getresponse()
        reply = json.loads(response.read())
        if response.status == 429:
            raise OutOfCredit(reply["error"])
        if response.status != 200:
            raise OSError(f"{method} {path} answered {response.status}: {reply}")
        return reply

    def summary(self, shipment_id: str) -> Any:
        return self.call(f"/shipments/{shipment_id}/summary")

    def trace(self, shipment_id: str) -> Any:
        return self.call(f"/shipments/{shipment_id}/trace")

    def close(self) -> None:
        self._connection.close()
