import json
import os
import sys
from pathlib import Path

rate = json.loads(os.environ["FDEGYM_VARIANT_PARAMS"])["rate"]
code = f"def fee(kilos):\n    return 5 if kilos <= 2 else {rate} * kilos\n"
Path(sys.argv[1], "system", "fees.py").write_text(code)
