"""Give up on every dispute, which at least avoids the fees."""

from solutions import _install

_install.overlay("accept_everything")
