"""Waters every block whose probes are below the refill point, by the documents' limits."""

from __future__ import annotations

from typing import Any

import farm

BLOCKS = farm.rows("SELECT * FROM blocks JOIN soils USING (soil)")
RUN_HOURS = 5


def plan_night(evening: dict[str, Any]) -> list[dict[str, Any]]:
    spare = dict.fromkeys((0, RUN_HOURS), farm.PUMP_M3H)
    left = farm.LICENCE_M3 - evening["meter_m3"]
    runs = []
    for block in BLOCKS:
        readings = [x for side in "ab" if (x := evening["probes"][block["block"] + side])]
        refill = (block["field_capacity"] + block["wilting_point"]) / 2
        start, flow = max(spare, key=lambda hour: spare[hour]), block["flow_m3h"]
        dry = readings and sum(readings) / len(readings) < refill
        if dry and spare[start] >= flow and left >= flow * RUN_HOURS:
            spare[start] -= flow
            left -= flow * RUN_HOURS
            runs.append({"block": block["block"], "start": start, "hours": RUN_HOURS})
    return runs
