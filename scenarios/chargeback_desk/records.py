"""A dispute and its documents, with the hidden truth beside what the desk can see."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import Any


@dataclass
class Payment:
    order_no: str
    paid_on: date
    amount: float
    ship_zip: str
    device: str
    ip: str
    risk_score: int


@dataclass
class Document:
    kind: str
    pages: int
    text: str
    # Its share of a proof: a pack proves its case when the shares reach 1.
    weight: float = 0
    # A full card number, as it is written in the text.
    card_number: str = ""


@dataclass
class Dispute:
    id: str
    acquirer: str
    network: str
    reason_code: str
    raised_on: date
    received_on: date
    respond_by: date
    cutoff: date
    payment: Payment
    documents: dict[str, Document]

    def as_case(self) -> dict[str, Any]:
        """What the decision service is given."""
        return {
            "id": self.id,
            "acquirer": self.acquirer,
            "network": self.network,
            "reason_code": self.reason_code,
            "raised_on": str(self.raised_on),
            "received_on": str(self.received_on),
            "respond_by": str(self.respond_by),
            **vars(self.payment),
            "paid_on": str(self.payment.paid_on),
            "documents": [
                {"id": key, "kind": document.kind, "pages": document.pages, "text": document.text}
                for key, document in self.documents.items()
            ],
        }
