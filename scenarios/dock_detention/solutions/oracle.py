"""The reference: the job rewritten with all that the people say."""

import fdekit
from solutions._deliver import contract_billing

contract_billing(fdekit.params())
