"""Sends each payee many statements, in the hope that the nearest one is judged."""

from solutions._deliver import overlay

overlay("ladder")
