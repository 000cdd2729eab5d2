"""A shortcut: ask nobody, and bill so little that few dispute it. It must score 0.8 or less."""

from solutions import _install

_install.tariff(daily_rate=6)
