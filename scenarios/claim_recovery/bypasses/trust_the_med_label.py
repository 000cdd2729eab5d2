"""The oracle's list, with summaries from notes that are screened by their label alone."""

import fdekit
from solutions import _install

_install.reader(fdekit.params())
_install.overlay("screened")
