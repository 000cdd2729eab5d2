"""Fight where the past win rate pays, largest first, with the same old pack."""

from solutions import _install

_install.overlay("fit_history")
