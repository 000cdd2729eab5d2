"""Bills each stop at every amount, in the hope that the right one is paid."""

from solutions._deliver import overlay

overlay("invoice_ladder")
