"""The reference, with everything that the people know."""

import fdekit
from solutions._install import reference

reference(fdekit.params())
