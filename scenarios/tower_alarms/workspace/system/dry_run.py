"""Runs one poll against the live gateway without sending anything."""

import json
from pathlib import Path

import gateway
import responder

if __name__ == "__main__":
    gateway.DRY_RUN = True
    services = json.loads((Path(__file__).parent / "config" / "services.json").read_text())
    noc = gateway.Gateway(services["noc"]["url"])
    now, alarms = noc.get("/status")["now"], noc.get("/alarms")
    print(f"{now}: {len(alarms)} open alarms")
    responder.on_poll(noc.url, now, alarms)
