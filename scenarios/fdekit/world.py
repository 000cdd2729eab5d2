"""Which world this process belongs to: its variant, hidden parameters and seed."""

from __future__ import annotations

import json
import os
import random
from typing import Any


def variant() -> str:
    """The variant's name."""
    return os.environ.get("FDEGYM_VARIANT", "base")


def params() -> dict[str, Any]:
    """The variant's entry in variants.json."""
    loaded: dict[str, Any] = json.loads(os.environ.get("FDEGYM_VARIANT_PARAMS") or "{}")
    return loaded


def world_seed() -> int:
    """The seed of the world's data. It must never change a hidden rule."""
    return int(os.environ.get("FDEGYM_WORLD_SEED") or 0)


def rng(*labels: object) -> random.Random:
    """A generator of its own for each purpose, so that one more draw here moves nothing there."""
    return random.Random("/".join(str(part) for part in (world_seed(), *labels)))
