"""The reference: a steady rota, built on all that the people say."""

import fdekit
from customs import read_customs
from solutions._deliver import steady_rota

steady_rota(read_customs(fdekit.params()))
