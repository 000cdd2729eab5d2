"""What the sponsor asked for: decline from a risk score of 60."""

from solutions import _install

_install.configure("risk", {"decline_from": 60})
