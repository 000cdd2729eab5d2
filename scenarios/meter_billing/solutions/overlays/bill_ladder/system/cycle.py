"""Bills every account a list of amounts."""

from extract import Extract


def run(extract_path: str) -> dict[str, object]:
    ladder = list(range(50, 1000, 50))
    return {"bills": {account["account"]: ladder for account in Extract(extract_path).accounts}}
