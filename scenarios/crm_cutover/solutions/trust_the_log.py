"""Takes consent_events at its word: every channel counts, and the old table is dead."""

import fdekit
from rules import SOURCES
from solutions._install import reference

reference(fdekit.params(), valid_sources=SOURCES, unsubscribe_codes=[])
