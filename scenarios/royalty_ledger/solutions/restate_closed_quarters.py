"""Every rule right, but corrections go into the quarters that were wrong."""

import fdekit
from solutions._deliver import dated_terms, overlay

dated_terms(fdekit.params())
overlay("restating")
