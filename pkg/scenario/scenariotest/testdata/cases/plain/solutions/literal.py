import sys
from pathlib import Path

Path(sys.argv[1], "system", "fees.py").write_text("def fee(kilos):\n    return 6\n")
