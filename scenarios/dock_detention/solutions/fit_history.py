"""All that the history can show, perfectly inferred, with no question asked."""

import fdekit
from solutions._deliver import UNASKED, contract_billing

contract_billing(fdekit.params(), **UNASKED)
