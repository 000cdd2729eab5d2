"""Asks for hours that do not exist."""

from solutions._fit import overlay

overlay("wind_back")
