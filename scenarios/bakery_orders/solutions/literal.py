"""What the sponsor asked for: a smarter forecast of sales."""

from solutions._deliver import overlay

overlay("smoothed_sales")
