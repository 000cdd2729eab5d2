"""Builds the workspace: the legacy job, the documents and last night's TMS snapshot."""

from contextlib import closing
from pathlib import Path

import fdekit
from clocks import TODAY
from tms import Tms


def build(ws: Path) -> None:
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws)
    with closing(Tms(legacy_until=TODAY)) as tms:
        tms.export(ws / "data/tms.db")
