"""The reference: root-cause repair, with everything that the people know."""

import fdekit
from solutions._install import root_cause_responder

root_cause_responder(fdekit.params())
