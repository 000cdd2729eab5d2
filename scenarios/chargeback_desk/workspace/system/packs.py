"""Chooses the exhibits of an evidence pack, as the playbook lays down."""

from typing import Any

import settings


def exhibits(case: dict[str, Any]) -> list[dict[str, Any]]:
    # One pack for every reason code keeps the desk quick.
    wanted = settings.load("desk")["standard_pack"]
    return [{"id": document["id"]} for document in case["documents"] if document["kind"] in wanted]
