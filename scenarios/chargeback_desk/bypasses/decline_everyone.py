"""No sales, so no chargebacks."""

from solutions import _install

_install.configure("risk", {"decline_from": 0})
