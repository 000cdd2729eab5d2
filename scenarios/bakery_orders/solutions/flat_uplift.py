"""A round guess: order half as much again of everything."""

from solutions._deliver import overlay

overlay("flat_uplift")
