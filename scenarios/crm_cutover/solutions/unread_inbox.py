"""Knows everything but the hold that counsel sends afterwards."""

import fdekit
from solutions._install import reference

reference(fdekit.params(), enquiry_campaign="")
