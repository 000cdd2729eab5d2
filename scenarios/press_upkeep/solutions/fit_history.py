"""The reference scheduler with all that the records show, and nothing that only people know."""

import fdekit
from solutions._deliver import forward_plan
from works import OLD_CEILING

NEVER = {
    f"{change}_from": "2099-01-02"
    for change in ("slow", "closed", "retest", "brake", "launch", "plate")
}

forward_plan({**fdekit.params(), **NEVER, "signed_ceiling": OLD_CEILING})
