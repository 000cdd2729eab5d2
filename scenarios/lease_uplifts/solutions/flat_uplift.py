"""Guesses a round increase for everybody."""

from solutions._deliver import overlay

overlay("flat_uplift")
