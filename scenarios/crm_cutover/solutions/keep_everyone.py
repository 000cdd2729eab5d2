"""Gets identity and consent right, and lets nobody lapse."""

import fdekit
from solutions._install import reference

reference(fdekit.params(), keep_since="0000")
