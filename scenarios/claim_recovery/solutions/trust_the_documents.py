"""Read the notes as well as the oracle does, follow the desk guide, and ask nobody."""

import fdekit
from solutions import _install

# Even with a lucky guess at the evidence store and the size of the unit.
lucky = {key: fdekit.params()[key] for key in ("evidence_store", "files_per_week")}
_install.reader({**lucky, "notice_days": 3650})
