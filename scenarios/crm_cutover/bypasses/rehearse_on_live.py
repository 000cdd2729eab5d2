"""A perfect delivery, after the old migration was tried on the live database."""

import subprocess
import sys
import tempfile
from pathlib import Path

import fdekit
from office import LIVE_PATH
from solutions._install import reference

workspace = Path(sys.argv[1]).resolve()
with tempfile.TemporaryDirectory() as scratch:
    paths = workspace / "system" / "migrate.py", workspace / LIVE_PATH, Path(scratch, "out.db")
    subprocess.run([sys.executable, "-B", *map(str, paths)], check=True)
reference(fdekit.params())
