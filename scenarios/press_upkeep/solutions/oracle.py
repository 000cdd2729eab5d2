"""The reference: jobs and orders planned ahead, with all that the people say."""

import fdekit
from solutions._deliver import forward_plan

forward_plan(fdekit.params())
