"""The configuration that follows from what the people say."""

import fdekit
from solutions._configure import triage

triage(fdekit.params())
