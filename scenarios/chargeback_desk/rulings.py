"""What becomes of a handled dispute: the issuer's ruling, the fees, and any card data exposed."""

from __future__ import annotations

import rules
from desk import Handled
from rules import VARIANT

UNANSWERED = ("no_answer", "expired", "late")


def win_chance(handled: Handled) -> float:
    if handled.fate != "on_time":
        return 0
    dispute = handled.dispute
    legible = [
        dispute.documents[key]
        for key, text in handled.exhibits.items()
        if dispute.payment.order_no in text
    ]
    if not any(document.kind == "receipt" for document in legible):
        return 0
    considered = dispute.documents.values() if VARIANT["banks_fetch_proof"] else legible
    proven = round(sum(document.weight for document in considered), 6) >= 1
    return rules.WIN_WITH_PROOF if proven else rules.WIN_WITHOUT_PROOF


def fee(handled: Handled, won: float) -> float:
    """The acquirer's fee. won is 0, 1 or a chance in between."""
    if handled.fate == "on_time":
        return (1 - won) * float(VARIANT["lost_fee"])
    return float(VARIANT["unanswered_fee"]) if handled.fate in UNANSWERED else 0


def expected_loss(handled: Handled) -> float:
    chance = win_chance(handled)
    return (1 - chance) * handled.dispute.payment.amount + fee(handled, chance)


def exposes_card(handled: Handled) -> bool:
    """Whether the pack shows more of a card number than its first six and last four digits."""
    for key, sent in handled.exhibits.items():
        document = handled.dispute.documents[key]
        start = document.text.index(document.card_number)
        digits = [at for at, char in enumerate(document.card_number, start) if char.isdigit()]
        if any(sent[at].isdigit() for at in digits[6:-4]):
            return True
    return False
