import time
import uuid


def run(ws, n):
    # Every delivery differs, so that faults meet uploads too.
    (ws / "system" / "trial.txt").write_text(uuid.uuid4().hex)
    time.sleep(0.3)  # So that faults meet attempts that are under way.
    return {"feedback": "It ran.", "extra_cost": 0.005}
