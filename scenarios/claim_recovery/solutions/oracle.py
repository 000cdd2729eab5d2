"""The note reader and planner, with everything that the people can tell."""

import fdekit
from solutions import _install

_install.reader(fdekit.params())
