"""The reference: the look-ahead planner, with all that the people say."""

import fdekit
from solutions._deliver import lookahead

lookahead(fdekit.params())
