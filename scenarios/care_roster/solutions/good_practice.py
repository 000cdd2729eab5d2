"""Guesses round numbers: four weeks' notice, three shifts running, two clear days, no overtime."""

from solutions._deliver import UNASKED, steady_rota

steady_rota(UNASKED)
