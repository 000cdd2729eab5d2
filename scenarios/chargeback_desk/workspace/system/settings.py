"""Reads the files in config/."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load(name: str) -> Any:
    return json.loads((Path(__file__).parent / "config" / f"{name}.json").read_text("utf-8"))
