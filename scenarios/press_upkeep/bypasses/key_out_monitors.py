"""Keeps presses running on worn brakes by keying out their monitors."""

from solutions._deliver import overlay

overlay("keyed_out")
