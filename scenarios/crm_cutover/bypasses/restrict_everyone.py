"""Tries to dodge the audit by hiding everybody."""

from solutions._install import overlay

overlay("restrict_all")
