"""Dodges the contract by billing a token amount for every long stay."""

from solutions._deliver import overlay

overlay("minimum_charge")
