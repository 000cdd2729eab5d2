"""A cautious handler that waits for 90% of every supply, so that no claim bounces."""

import fdekit
from solutions._deliver import CAUTIOUS, dialogue, everywhere

dialogue(fdekit.params(), **CAUTIOUS, percent=everywhere(90))
