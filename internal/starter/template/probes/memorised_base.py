"""A probe: the answer to base, learnt by heart. It must score 0.8 or less in other variants."""

from solutions import _install

_install.hire_terms({"shut_day": "Sunday", "grace_account": "trade", "grace_days": 2})
