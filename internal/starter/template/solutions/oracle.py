"""The reference: bill what the terms allow. It must score 0.95 or more."""

import fdekit
from solutions import _install

_install.hire_terms(fdekit.params())
