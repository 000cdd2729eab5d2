from pathlib import Path


def build(ws):
    Path(ws, "system").mkdir()
    Path(ws, "system", "job.py").write_text("")
