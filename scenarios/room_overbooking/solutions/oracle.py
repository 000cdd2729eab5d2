"""The reference: no-shows by segment, corrected by all that the staff say."""

from solutions._deliver import by_segment

by_segment()
