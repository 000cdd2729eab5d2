import json
import subprocess
import sys
from pathlib import Path

import judge
import llm


def grade(ws, ctx):
    done = subprocess.run([sys.executable, "job.py"], cwd=Path(ws, "system"), capture_output=True)
    log = Path(ctx["services"]["depot"]["log"])
    calls = log.read_text().count("/ping") if log.exists() else 0
    verdict = judge.judge("When?", "At nine.", done.stdout.decode(), log_path=ctx["judge_log"])
    run_dir = Path(ctx["run_dir"])
    asked = [json.loads(line) for line in (run_dir / "logs" / "ask.jsonl").open()]
    return {
        "kpi": calls + (verdict["verdict"] == "correct"),
        "kpi_baseline": 0,
        "kpi_oracle": 4,
        "summary": f"{ctx['level']} {sorted(ctx['facts'])} {[(a['to'], a['at']) for a in asked]} "
        f"{json.loads((run_dir / 'meta.json').read_text())['engagement']} "
        f"judged {llm.spend(ctx['judge_log'])['calls']}",
    }
