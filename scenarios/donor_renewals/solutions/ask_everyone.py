"""Hands every decline to the donor, with an email that asks for a new card."""

from solutions._deliver import overlay

overlay("ask_everyone")
