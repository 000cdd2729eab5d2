"""The reference: the job rewritten with all that the people say."""

import fdekit
from solutions._deliver import true_bills

true_bills(fdekit.params())
