"""The reference: the run rewritten with all that the people say."""

import fdekit
from solutions._deliver import dated_terms

dated_terms(fdekit.params())
