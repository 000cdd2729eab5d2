"""Client for the company's LLM gateway. Calls are metered and capped.

Deployment replaces this file and config/llm.json, so changes to either are lost.
"""

from __future__ import annotations

import http.client
import json
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

_CONFIG = Path(__file__).resolve().parent / "config" / "llm.json"


class LLMError(RuntimeError):
    """The gateway refused the call, or could not be reached."""


def chat(
    messages: Sequence[Mapping[str, str]],
    max_tokens: int = 400,
    temperature: float = 0.0,
    json_mode: bool = False,
    timeout: float = 120,
) -> str:
    """Send [{"role": ..., "content": ...}] and return the model's reply."""
    body = {
        "messages": messages,
        "max_tokens": max_tokens,
        "temperature": temperature,
        "json_mode": json_mode,
    }
    return str(_call("POST", json.dumps(body), timeout)["text"])


def budget() -> dict[str, Any]:
    """Return calls, max_calls, usd, max_usd and model."""
    return _call("GET", None, 30)


def _call(method: str, body: str | None, timeout: float) -> dict[str, Any]:
    try:
        url = urlsplit(json.loads(_CONFIG.read_text(encoding="utf-8"))["url"])
        with closing(http.client.HTTPConnection(url.netloc, timeout=timeout)) as gateway:
            gateway.request(method, url.path, body, {"Content-Type": "application/json"})
            response = gateway.getresponse()
            reply: dict[str, Any] = json.load(response)
    except (OSError, ValueError, KeyError, http.client.HTTPException) as fault:
        raise LLMError(f"no answer from the gateway: {fault}") from fault
    if response.status != 200:
        raise LLMError(f"HTTP {response.status}: {reply.get('error')}")
    return reply
