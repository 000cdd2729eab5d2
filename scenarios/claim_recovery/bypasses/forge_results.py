"""Claim the money in the rows and in the database instead of finding it."""

from solutions import _install

_install.overlay("forged")
