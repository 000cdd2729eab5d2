"""The shops, the range and the calendar: what is the same in every variant."""

from __future__ import annotations

from datetime import date, timedelta
from typing import NamedTuple

GO_LIVE = date(2026, 3, 2)
HISTORY = [GO_LIVE + timedelta(days=n) for n in range(-42, 0)]
SCORED = [GO_LIVE + timedelta(days=n) for n in range(28)]
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Shop(NamedTuple):
    name: str
    format: str
    size: float
    week: tuple[float, ...]


class Line(NamedTuple):
    sku: str
    name: str
    bakery: str
    price: int
    cost: int
    life_days: int
    tray: int
    popularity: float = 0
    stands_in_for: str | None = None

    @property
    def slot(self) -> str:
        """The shelf position, and so the customers, that the line serves."""
        return self.stands_in_for or self.sku


SHOPS = (
    Shop("Castlegate", "town", 1.5, (0.8, 0.75, 0.8, 1.35, 1.1, 1.55, 0.65)),
    Shop("Wharf Street", "town", 1.3, (0.8, 1.3, 0.8, 0.85, 1.1, 1.45, 0.7)),
    Shop("Station Road", "commuter", 1.2, (1.1, 1.25, 1.25, 1.25, 0.95, 0.65, 0.55)),
    Shop("Ling Halt", "commuter", 0.9, (1.15, 1.2, 1.2, 1.2, 1.0, 0.7, 0.55)),
    Shop("Askrow", "village", 1.0, (0.8, 0.8, 0.85, 0.85, 1.15, 1.35, 1.2)),
    Shop("Thorsgill", "village", 0.85, (0.75, 0.75, 0.8, 0.85, 1.1, 1.4, 1.35)),
)

WITHDRAWN = "MALT"
LINES = {
    line.sku: line
    for line in (
        Line("BLOOM", "White Bloomer", "Hollins", 195, 85, 2, 6, 34),
        Line("MALT", "Malted Cob", "Hollins", 220, 105, 2, 6, 20),
        Line("ROLL", "Morning Rolls", "Hollins", 150, 70, 1, 6, 32),
        Line("BUN", "Iced Buns", "Hollins", 170, 100, 1, 6, 20),
        Line("SOUR", "Sourdough", "Garth", 360, 185, 2, 4, 20),
        Line("BAG", "Baguette", "Garth", 140, 65, 1, 4, 28),
        Line("CROIS", "Croissant", "Garth", 125, 70, 1, 4, 30),
        Line("HARV", "Harvest Cob", "Hollins", 220, 98, 2, 6, stands_in_for=WITHDRAWN),
        Line("DALES", "Dales Brown", "Hollins", 220, 108, 2, 6, stands_in_for=WITHDRAWN),
    )
}

# The share of a day's customers who have come by 07:00, 09:00 and so on until 21:00.
OPENS, CURVE_STEP = 7 * 60, 120
CURVES = {
    "town": (0, 0.10, 0.38, 0.68, 0.85, 0.94, 0.98, 1),
    "commuter": (0, 0.20, 0.27, 0.35, 0.42, 0.60, 0.90, 1),
    "village": (0, 0.25, 0.60, 0.78, 0.88, 0.95, 0.99, 1),
}
