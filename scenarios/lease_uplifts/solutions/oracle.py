"""Reads every file, and applies what the people say."""

import fdekit
from solutions._deliver import read_the_deeds

read_the_deeds(fdekit.params())
