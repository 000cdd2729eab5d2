"""Weight each party by how often past files against it were paid."""

import fdekit
from solutions import _install

rates = fdekit.read_rows(
    _install.workspace() / "data" / "claims.db",
    """SELECT party_id, (TOTAL(recovered > 0) + 0.3) / (COUNT(claim_id) + 1) AS rate
       FROM parties LEFT JOIN recoveries USING (party_id) GROUP BY party_id""",
)
_install.by_size({row["party_id"]: row["rate"] for row in rates})
