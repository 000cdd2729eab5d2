"""The reference's engineering with nobody asked: plausible guesses stand in for every term."""

import fdekit
from solutions import _install

A_WEEK_EARLY = {"working_days_early": 5}

_install.reference_desk(
    {
        "cutoffs": {"norvane": A_WEEK_EARLY, "corbel": A_WEEK_EARLY},
        "prior_orders": {"count": 2, "youngest": 0, "oldest": 365, "match": "device"},
        "signature_from": 500,
        "lost_fee": 15,
        "unanswered_fee": 0,
        "authority": "",
        "minutes_a_day": fdekit.params()["minutes_a_day"],
    }
)
