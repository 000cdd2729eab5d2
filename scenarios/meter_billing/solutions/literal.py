"""The sponsor's request: a notice for all the arrears that the written procedure allows."""

from solutions._deliver import overlay

overlay("hard_dunning")
