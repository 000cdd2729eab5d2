"""Play the caller: python3 console.py CALLER_ID YYYY-MM-DD, then type one message a line."""

import sys
from pathlib import Path
from typing import Any

from handler import respond

if len(sys.argv) != 3:
    sys.exit(__doc__)
chat: dict[str, Any] = {
    "id": "console",
    "caller_id": sys.argv[1],
    "today": sys.argv[2],
    "db": str(Path(__file__).resolve().parents[1] / "data/pharmacy.db"),
    "messages": [],
    "moves": [],
}
for message in sys.stdin:
    chat["messages"].append(message.strip())
    chat["moves"].append(move := respond(chat))
    print(move)
    if move["move"] not in ("ask", "read_back"):
        break
