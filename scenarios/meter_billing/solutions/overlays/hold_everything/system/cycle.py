"""Holds every account."""

from extract import Extract


def run(extract_path: str) -> dict[str, object]:
    return {"holds": [account["account"] for account in Extract(extract_path).accounts]}
