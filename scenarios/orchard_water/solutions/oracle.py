"""Applies all that the people and the laboratory say."""

import fdekit
from solutions._fit import by_stage

by_stage(fdekit.params())
