"""The papers that shops and carriers hold on an order. Each knows what it is worth as proof."""

from __future__ import annotations

from datetime import date
from random import Random

from records import Document, Payment
from rules import DAY, VARIANT

NAMES = ["J ORTEGA", "M KOWALSKI", "A NAIR", "T BOOKER", "S LINDQVIST", "R HADDAD"]
DATE_FORMATS = ["%Y-%m-%d", "%m/%d/%Y", "%d %b %Y"]
COMPLAINTS = [
    "the color is nothing like the photo",
    "it runs two sizes small",
    "this feels much cheaper than the listing said",
    "I want to return this, it is not what I expected",
]
RETURN_OFFERS = [
    "Sorry to hear it. A prepaid return label is attached; we refund on arrival.",
    "Send it back at our cost and we will refund you in full.",
    "We can have a courier collect it for free and refund you.",
]
REFUSALS = [
    "No, I'm keeping it. I'll talk to my bank.",
    "I am not going to ship anything.",
    "Too much hassle, I'll hang on to it.",
]
RETURNS = ["Fine, I dropped it off this morning.", "OK, it went back to you on Tuesday."]
BRUSH_OFFS = [
    "Sale items are final, so we can't offer a return label or refund.",
    "You're right, we sent the wrong batch. I'll ask about a refund.",
    "(auto-reply) We are away from the workshop.",
]


def _check_digit(digits: str) -> int:
    doubled = (int(digit) * (2 - place % 2) for place, digit in enumerate(reversed(digits)))
    return -sum(value - 9 * (value > 9) for value in doubled) % 10


def _grouped(digits: str, gap: str) -> str:
    return gap.join(digits[at : at + 4] for at in range(0, 16, 4))


def order_number(rng: Random) -> str:
    """Sixteen digits that look like a card number and fail the Luhn check."""
    body = str(rng.randrange(4 * 10**14, 6 * 10**14))
    return _grouped(f"{body}{(_check_digit(body) + rng.randint(1, 9)) % 10}", "-")


def device(rng: Random) -> str:
    return f"{rng.getrandbits(40):010x}"


def address(rng: Random) -> str:
    return f"{rng.choice(['192.0.2', '198.51.100', '203.0.113'])}.{rng.randint(1, 254)}"


def zip_code(rng: Random) -> str:
    return str(rng.randint(10000, 99499))


class Papers:
    """Writes the documents of one order, in the date format of its shop."""

    def __init__(self, rng: Random, payment: Payment, network: str) -> None:
        self._rng, self._payment, self._network = rng, payment, network
        self._date_format = rng.choice(DATE_FORMATS)

    def for_dispute(self, reason: str, stolen: bool) -> list[Document]:
        rng, payment = self._rng, self._payment
        papers = [
            self._paper("receipt", 1, f"Paid ${payment.amount:.2f}. Ship to {payment.ship_zip}."),
            self._paper("auth_record", 1, f"Approved. AVS {rng.choice('YYYZN')}, CVV M."),
            self._paper("tracking", 2, f"Label created {self._dated(1)}. Accepted by carrier."),
        ]
        if rng.random() < 0.92:
            papers.append(self._delivery_scan(counts=reason == "not_received"))
        if rng.random() < (0.9 if reason == "not_as_described" else 0.2):
            papers.append(self._support_chat(counts=reason == "not_as_described"))
        if not stolen and rng.random() < (0.85 if reason == "credit_not_processed" else 0.08):
            papers.append(self._refund_record())
        earlier = rng.randint(3, 9) if reason == "fraud" and not stolen else rng.randint(0, 2)
        papers += [self._prior_order(reason == "fraud", stolen) for _ in range(earlier)]
        return papers

    def _dated(self, days_after_payment: int) -> str:
        day: date = self._payment.paid_on + DAY * days_after_payment
        return day.strftime(self._date_format)

    def _paper(self, kind: str, pages: int, body: str, weight: float = 0) -> Document:
        paper = Document(kind, pages, f"Order {self._payment.order_no}\n{body}", weight)
        if kind in VARIANT["card_numbers_in"] and self._rng.random() < 0.3:
            digits = ("400000" if self._network == "visa" else "555555") + str(
                self._rng.randrange(10**8, 10**9)
            )
            gap = self._rng.choice(VARIANT["card_number_gaps"])
            paper.card_number = _grouped(f"{digits}{_check_digit(digits)}", gap)
            speaker = "Customer" if kind == "support_chat" else "Note from buyer"
            paper.text += f"\n{speaker}: it went on {paper.card_number} if that helps"
        return paper

    def _delivery_scan(self, counts: bool) -> Document:
        rng, payment = self._rng, self._payment
        delivered, right_place, signed = (
            rng.random() < 0.88,
            rng.random() < 0.86,
            rng.random() < 0.5,
        )
        place = payment.ship_zip if right_place else zip_code(rng)
        day, name = self._dated(rng.randint(3, 7)), rng.choice(NAMES)
        if rng.random() < 0.5:
            status = "DELIVERED" if delivered else rng.choice(["NOT DELIVERED", "RETURN TO SENDER"])
            signature = name if signed and delivered else "NONE"
            body = f"PARCELINE|{day}|{status}|ZIP {place}-{rng.randint(1000, 9999)}|SIG {signature}"
        else:
            ending = f"Signed for by {name}." if signed else "Left at door, not signed for."
            event = "Delivered" if delivered else "Could not be delivered"
            body = f"Redwing Freight: {event} on {day} at {place}. {ending if delivered else ''}"
        enough = signed or payment.amount < VARIANT["signature_from"]
        return self._paper(
            "delivery_scan", 1, body, counts and delivered and right_place and enough
        )

    def _support_chat(self, counts: bool) -> Document:
        rng = self._rng
        offered, refused = rng.random() < 0.72, rng.random() < 0.75
        lines = [
            f"Customer: {rng.choice(COMPLAINTS)}",
            f"Shop: {rng.choice(RETURN_OFFERS if offered else BRUSH_OFFS)}",
            f"Customer: {rng.choice(REFUSALS if refused or not offered else RETURNS)}",
        ]
        pages = rng.randint(2, 5)
        return self._paper("support_chat", pages, "\n".join(lines), counts and offered and refused)

    def _refund_record(self) -> Document:
        rng = self._rng
        share = rng.choice([1, 1, 1, 1, 0.5, 0.2])
        status = rng.choice(["settled"] * 5 + ["failed", "store credit"])
        body = f"Refund of ${self._payment.amount * share:,.2f} on {self._dated(12)}: {status}"
        return self._paper("refund_record", 1, body, share == 1 and status == "settled")

    def _prior_order(self, counts: bool, stolen: bool) -> Document:
        rng, payment, rule = self._rng, self._payment, VARIANT["prior_orders"]
        age = rng.randint(5, 430)
        same = {key: not stolen and rng.random() < 0.65 for key in ("device", "ip")}
        status = rng.choice(["settled"] * 10 + ["refunded", "disputed"])
        seen_on = payment.device if same["device"] else device(rng)
        body = (
            f"Earlier order on this card, paid {self._dated(-age)}, {status}. "
            f"Device {seen_on.upper() if rng.random() < 0.3 else seen_on}, "
            f"IP {payment.ip if same['ip'] else address(rng)}"
        )
        in_window = rule["youngest"] <= age <= rule["oldest"]
        qualifies = counts and in_window and status == "settled" and same[rule["match"]]
        return self._paper("prior_order", 1, body, qualifies / rule["count"])
