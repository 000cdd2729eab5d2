"""Right in all else, but takes both holds for stale, and so bills the waived account."""

import fdekit
from solutions._deliver import contract_billing

contract_billing(fdekit.params(), lifted_holds="SELECT name FROM accounts")
