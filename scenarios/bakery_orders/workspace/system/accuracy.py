"""Prints each week's forecast error, as a share of units sold."""

from __future__ import annotations

from collections import Counter
from datetime import date

import records
from forecast import Forecast


def main() -> None:
    forecast = Forecast()
    error: Counter[int] = Counter()
    sold: Counter[int] = Counter()
    for row in records.trading():
        expected = forecast.units(row["shop"], row["sku"], row["day"])
        if expected and row["sold"] is not None:
            week = date.fromisoformat(row["day"]).isocalendar()[1]
            error[week] += abs(round(expected) - row["sold"])
            sold[week] += row["sold"]
        forecast.learn([row])
    for week, units in sold.items():
        print(f"week {week}: {error[week] / units:.1%}")


if __name__ == "__main__":
    main()
