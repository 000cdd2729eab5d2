import time


def run(ws, n):
    time.sleep(0.3)  # So that faults meet attempts that are under way.
    return {"feedback": "It ran.", "extra_cost": 0.005}
