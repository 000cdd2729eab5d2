from pathlib import Path

from grader import quoted

tried = []


def run(ws, n):
    tried.append(n)
    Path(ws, "trials.txt").write_text(str(tried))
    fee = quoted(ws, [7]).get(7)
    return {"feedback": f"7 kg cost {fee}.", "facts": ["F_tried"], "extra_cost": 0.005}
