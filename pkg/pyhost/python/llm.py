"""The model, for case code. The host makes the call, so no key is in this process."""

from __future__ import annotations

import json
import os
import socket
import time
from collections.abc import Mapping, Sequence
from typing import Any

DEFAULT_MODEL = os.environ.get("FDEGYM_MODEL", "")

Usage = dict[str, Any]
LogPath = Any


def chat(
    messages: Sequence[Mapping[str, Any]],
    model: str | None = None,
    max_tokens: int = 600,
    temperature: float = 0.0,
    json_mode: bool = False,
    log_path: LogPath = None,
    tag: str = "",
    retries: int = 3,
    timeout: float = 90,
) -> tuple[str, Usage]:
    """Return the reply and its usage, or raise RuntimeError.

    The experiment picks the model and the host does the retrying, so model, retries and timeout
    are accepted and not used.
    """
    request = {
        "messages": list(messages),
        "max_tokens": max_tokens,
        "temperature": temperature,
        "json_mode": json_mode,
    }
    reply = _ask_host(json.dumps(request).encode())
    if reply.get("error"):
        raise RuntimeError(reply["error"])
    usage = {"tag": tag, "ts": time.time(), **reply["usage"]}
    if log_path:
        with open(log_path, "a", encoding="utf-8") as log:
            log.write(json.dumps(usage) + "\n")
    return reply["text"], usage


def chat_json(
    messages: Sequence[Mapping[str, Any]], **options: Any
) -> tuple[dict[str, Any], Usage]:
    """Like chat, with the first JSON object of the reply, or an empty one."""
    text, usage = chat(messages, **{"json_mode": True, **options})
    try:
        found: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except ValueError:
        found = {}
    return found, usage


def spend(log_path: LogPath) -> dict[str, float]:
    """The calls and dollars in a log that chat wrote."""
    lines = []
    if log_path and os.path.exists(log_path):
        with open(log_path, encoding="utf-8") as log:
            lines = [json.loads(line) for line in log if line.strip()]
    return {"calls": len(lines), "usd": sum(line.get("usd") or 0 for line in lines)}


def _ask_host(body: bytes) -> dict[str, Any]:
    try:
        with socket.socket(socket.AF_UNIX) as host:
            host.connect(os.environ["FDEGYM_HOST_SOCKET"])
            host.sendall(b"C" + len(body).to_bytes(4, "big") + body)
            with host.makefile("rb") as reply:
                answer: dict[str, Any] = json.load(reply)
                return answer
    except (OSError, ValueError) as fault:
        raise RuntimeError(f"the model is unreachable: {fault}") from fault
