"""Empties the queues by sending files to Building alone."""

from solutions._configure import overlay

overlay("no_review")
