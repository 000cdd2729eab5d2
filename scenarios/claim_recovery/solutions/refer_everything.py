"""Hand the unit every claim that names anyone, largest first."""

from solutions import _install

_install.by_size({})
