from pathlib import Path


def build(ws):
    system = Path(ws, "system")
    system.mkdir()
    (system / "README.md").write_text("Entry point: fees.fee(kilos)\n")
    (system / "fees.py").write_text("def fee(kilos):\n    return 5\n")
