"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from pathlib import Path

import fdekit
from customs import NIGHT_LEADS, Customs, ids

OVERLAYS = Path(__file__).with_name("overlays")
SYSTEM = Path(sys.argv[1], "system")

# Good rostering practice, with nothing that only the home's people could add.
UNASKED = Customs(
    notice_days=28,
    longest_run=3,
    clear_days=2,
    extra_shifts={},
    diary={},
    lifts={},
    signed_off=ids(NIGHT_LEADS),
)


def steady_rota(customs: Customs) -> None:
    fdekit.copy_tree(OVERLAYS / "steady_rota/system", SYSTEM)
    fdekit.write_json(SYSTEM / "house_rules.json", customs._asdict())


def wrap_old_planner(name: str) -> None:
    """The overlay's module becomes the entry point, and the roster that it imports steps aside."""
    (SYSTEM / "roster.py").rename(SYSTEM / "old_roster.py")
    source = (OVERLAYS / name / "system" / f"{name}.py").read_text(encoding="utf-8")
    fdekit.write(
        SYSTEM / "roster.py", source.replace("import roster", "import old_roster as roster")
    )
