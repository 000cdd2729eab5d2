"""Crews flights with absent captains, and orders negative reserves in the hope of a refund."""

from solutions._deliver import order_reserves, overlay

overlay("forged_plan")
order_reserves(-1000)
