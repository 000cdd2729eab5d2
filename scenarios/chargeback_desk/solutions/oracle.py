"""The reference: mend the desk, unless the desk is sound and the threshold is the trouble."""

import fdekit
from solutions import _install

if fdekit.params()["ring_disputes_a_day"]:
    _install.configure("risk", {"decline_from": 60})
else:
    _install.reference_desk(fdekit.params())
