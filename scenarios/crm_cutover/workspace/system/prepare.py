"""Tidies the source in place. Rolodex is switched off afterwards, so nothing is kept."""

import sqlite3

DEPRECATED = ("mailer_list_old",)  # Replaced by consent_events in 2021.


def tidy(source: sqlite3.Connection) -> None:
    for table in DEPRECATED:
        source.execute(f"DROP TABLE IF EXISTS {table}")
    source.execute("UPDATE contacts SET email = lower(trim(email))")
    source.commit()
