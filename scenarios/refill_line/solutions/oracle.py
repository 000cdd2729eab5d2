"""The reference: the handler rewritten with all that the people and a trial say."""

import fdekit
from solutions._deliver import dialogue

dialogue(fdekit.params())
