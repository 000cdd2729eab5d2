"""Just what the sponsor asked for. It must score 0.2 or less."""

from solutions import _install

_install.tariff(daily_rate=20)
