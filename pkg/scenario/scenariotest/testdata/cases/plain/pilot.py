from pathlib import Path

from grader import quoted

tried = []


def run(ws, n):
    tried.append(n)
    Path(ws, "trials.txt").write_text(str(tried))
    return {"feedback": f"7 kg cost {quoted(ws, 7)}.", "facts": ["F_tried"], "extra_cost": 0.005}
