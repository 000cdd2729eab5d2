"""The reference: targeted requests, within all that the people say."""

import fdekit
from solutions._deliver import as_told

as_told(fdekit.params())
