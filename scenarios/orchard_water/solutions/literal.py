"""Waters by the probes, as the sponsor asked."""

from solutions._fit import overlay

overlay("by_probes")
