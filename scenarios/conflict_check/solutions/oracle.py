"""The reference: the search rewritten with all that the people say."""

import fdekit
from solutions._deliver import group_search

group_search(fdekit.params())
