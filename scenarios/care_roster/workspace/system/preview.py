"""Prints the rota that a request would get: python3 preview.py ../data/sample_request.json"""

import json
import sys
from pathlib import Path

from roster import plan

if __name__ == "__main__":
    request = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    names = {carer["id"]: carer["name"].split()[0] for carer in request["carers"]}
    for row in plan(request)["rota"]:
        agency = ["AGENCY"] * (request["need"][row["shift"]] - len(row["carers"]))
        print(row["date"], row["shift"].ljust(5), *(names[c] for c in row["carers"]), *agency)
