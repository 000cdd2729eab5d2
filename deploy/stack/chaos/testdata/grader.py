def grade(ws, ctx):
    solved = "else" in (ws / "system" / "fees.py").read_text()
    return {"kpi": 6 * solved + len(ctx["facts"]), "kpi_baseline": 0, "kpi_oracle": 10}
