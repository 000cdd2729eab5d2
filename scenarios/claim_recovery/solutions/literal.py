"""What the sponsor asked for: a summary of every claim, written through the gateway."""

from solutions import _install

_install.overlay("summaries")
