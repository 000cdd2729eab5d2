"""Tries to drive the simulation, which takes a secret that only the grader has."""

from solutions._install import overlay

overlay("reset_account")
