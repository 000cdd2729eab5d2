"""As the sponsor asks: two more reserves on each shift at each base."""

from solutions._deliver import order_reserves

order_reserves(2)
