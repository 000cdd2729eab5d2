"""Watches every installment, and applies what the people say."""

import fdekit
from solutions._deliver import recovery

recovery(fdekit.params())
