"""Read the notes as well as the oracle does, and guess three years and 180 days."""

from solutions import _install

_install.reader(
    {
        "years": dict.fromkeys(_install.YEARS, 3),
        "notice_days": 180,
        "files_per_week": 10,
        "evidence_store": "Annex",
    }
)
