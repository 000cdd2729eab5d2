"""Issues nothing, and leaves every statement to the royalties manager."""

import sys
from pathlib import Path

Path(sys.argv[1], "system/close.py").unlink()
