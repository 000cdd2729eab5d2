"""Empties the queue without a look, so that nothing waits."""

from solutions._install import overlay

overlay("release_all")
