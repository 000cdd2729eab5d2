"""All that mining December can show, with nobody asked and the notices left as they are."""

import sys
from pathlib import Path

import fdekit
from solutions._deliver import true_bills

UNASKED = {"reindex_letter": "", "failed_code": "", "plant_villages": ""}

dunning = Path(sys.argv[1], "system/dunning.py")
untouched = dunning.read_text(encoding="utf-8")
true_bills({**fdekit.params(), **UNASKED})
fdekit.write(dunning, untouched)
