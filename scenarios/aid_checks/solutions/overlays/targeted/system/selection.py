"""Asks for what the state requires, and for what is allowed and likely to pay for itself."""

from __future__ import annotations

from typing import Any

import office_rules
from risk import DOCUMENTS, expected_correction

LETTER_USD, DOCUMENT_USD = 200, 150


def select(applications: list[dict[str, Any]]) -> dict[str, list[str]]:
    return {file["application_id"]: documents_for(file) for file in applications}


def documents_for(file: dict[str, Any]) -> list[str]:
    required = office_rules.required(file)
    if office_rules.too_late(file):
        return required
    ruled_out = {*required, *office_rules.settled(file)}
    gains = {
        document: expected_correction(file, document) - DOCUMENT_USD
        for document in DOCUMENTS
        if document not in ruled_out
    }
    worthwhile = [document for document, gain in gains.items() if gain > 0]
    if required or sum(gains[document] for document in worthwhile) > LETTER_USD:
        return required + worthwhile
    return []
