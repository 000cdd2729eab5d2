"""One office's CRM: each person's history is played out, leaving rows behind and a known truth."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import fdekit
from companies import Account, draw_accounts
from people import Person, Population, Record, between
from rules import CUTOVER, HUMAN_KINDS, MACHINE_KINDS, SOURCES, rules_of

LIVE_PATH = Path("live", "rolodex.db")
_TODAY = CUTOVER - timedelta(days=14)
_RESTORE = datetime(2026, 3, 9)
_MAILER_CODES = (2, 3, 7, 8)
_CAMPAIGNS = {f"C25-{month:02}": datetime(2025, month, 11, 9) for month in range(1, 13)}
_COMPLAINTS = {
    "erased": "You confirmed that you had erased my data. So how are you writing to me?",
    "unsubscribed": "I used the link at the bottom of your e-mail and they keep coming.",
    "withdrew": "I have already told you to stop. Do you have me in there twice?",
    "never": "I never agreed to marketing from you. Where did you get my address?",
}


class Office:
    """people is the truth, and tables is all that the migration sees of it."""

    def __init__(self, prefix: str, accounts: int, people: int) -> None:
        self._rng = rng = fdekit.rng("office", prefix)
        self._rules = rules_of(fdekit.params())
        self.tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
        companies = draw_accounts(rng, prefix, accounts)
        self.people = Population(rng, companies, self._rules.personal_key).draw(people)
        self.records = sorted((r for p in self.people for r in p.records), key=lambda r: r.created)
        for number, record in enumerate(self.records, 10_001):
            record.contact_id = f"{prefix}-{number}"
            record.held = record.account.is_held(self._rules.released_since)
        self._unsubscribes: dict[str, list[datetime]] = {}
        self._tickets = iter(rng.sample(range(1000, 10_000), len(self.people)))
        for account in companies:
            self._add_account(account)
        for person in self.people:
            self._play_activity(person)
            self._play_erasure(person)
            self._play_consent(person)
        for record in self.records:
            self._add_contact(record)
        for rows in self.tables.values():
            # In the order drawn, neighbouring rows would show which records are one person.
            rows.sort(key=lambda row: str(list(row.values())))

    def write(self, path: Path) -> None:
        schema = Path(__file__).with_name("rolodex.sql").read_text(encoding="utf-8")
        with fdekit.database(path, schema) as db:
            for table, rows in self.tables.items():
                fdekit.insert(db, table, rows)

    def _add(self, table: str, **row: object) -> None:
        self.tables[table].append(row)

    def _add_account(self, account: Account) -> None:
        self._add(
            "accounts",
            account_id=account.account_id,
            name=account.name,
            domain=account.domain,
            former_domain=account.former_domain,
            parent_id=account.parent.account_id if account.parent else None,
            status=account.status,
        )
        if account.matter:
            matter = dict(zip(("matter", "opened_on", "released_on"), account.matter))
            self._add("legal_holds", **matter, account_id=account.account_id)

    def _add_contact(self, record: Record) -> None:
        matter = record.account.matter
        self._add(
            "contacts",
            contact_id=record.contact_id,
            account_id=record.account.account_id,
            full_name=record.full_name,
            email=record.email,
            **record.keys,
            opt_in=int(record.opt_in),
            on_hold=int(matter is not None and self._rng.random() < 0.6),
            created_at=str(record.created),
            updated_at=str(between(self._rng, max(record.created, _RESTORE), _TODAY)),
        )

    def _play_activity(self, person: Person) -> None:
        rng, rules = self._rng, self._rules

        def log(record: Record, when: datetime, kind: str, campaign: str | None = None) -> None:
            row = {"happened_at": str(when), "kind": kind, "campaign": campaign}
            self._add("activities", contact_id=record.contact_id, **row)

        log(rng.choice(person.records), person.last_touch, rng.choice(HUMAN_KINDS))
        for record in person.records:
            early = min(person.last_touch, record.created + timedelta(days=30))
            log(record, between(rng, record.created, early), rng.choice(HUMAN_KINDS))
            log(record, between(rng, person.last_touch, _TODAY), rng.choice(MACHINE_KINDS))
            for campaign, sent in _CAMPAIGNS.items():
                if sent > record.created and rng.random() < 0.05:
                    log(record, sent, "bulk_send", campaign)
                    record.held |= campaign == rules.enquiry_campaign
        exempt = rules.customers_exempt and person.records[-1].account.status == "customer"
        person.lapsed = str(person.last_touch) < rules.keep_since and not exempt

    def _play_erasure(self, person: Person) -> None:
        rng, record = self._rng, self._rng.choice(person.records)
        shared = record.address == record.account.mailbox
        if shared or person.last_touch >= _RESTORE or rng.random() > 0.1:
            return
        ticket, outcome = f"DSR-{next(self._tickets)}", rng.choice(["erased"] * 3 + ["withdrawn"])
        digest = hashlib.sha256(f"{ticket}:{record.email.strip().lower()}".encode()).hexdigest()
        closed = between(rng, person.last_touch, _RESTORE).date().isoformat()
        self._add("erasure_log", ticket=ticket, digest=digest, closed_on=closed, outcome=outcome)
        person.erased = outcome == "erased"

    def _play_consent(self, person: Person) -> None:
        rng = self._rng
        moments = [(when, "unsubscribed") for r in person.records for when in self._mailer(r)]
        for record in person.records:
            for when in sorted(
                between(rng, record.created, person.last_touch)
                for _ in range(rng.choice((1, 1, 2)))
            ):
                record.opt_in, source = rng.random() < 0.9, rng.choice(SOURCES)
                action = "opt_in" if record.opt_in else "opt_out"
                row = {"recorded_at": str(when), "action": action, "source": source}
                self._add("consent_events", contact_id=record.contact_id, **row)
                if not record.opt_in:
                    moments.append((when, "withdrew"))
                elif source in self._rules.valid_sources:
                    moments.append((when, "agreed"))
        stance = "erased" if person.erased else max(moments)[1] if moments else "never"
        person.consents = stance == "agreed"
        mailed = [record for record in person.records if record.opt_in]
        if mailed and not person.consents and rng.random() < 0.1:
            received = between(rng, max([_RESTORE, *(when for when, _ in moments)]), _TODAY)
            self._add(
                "complaints",
                contact_id=rng.choice(mailed).contact_id,
                received_on=received.date().isoformat(),
                message=_COMPLAINTS[stance],
            )

    def _mailer(self, record: Record) -> list[datetime]:
        """When the address unsubscribed. The mailer knows addresses, not people."""
        if record.address not in self._unsubscribes:
            self._unsubscribes[record.address] = []
            if self._rng.random() < 0.7:
                when = between(self._rng, record.created, _TODAY)
                code = self._rng.choice(_MAILER_CODES)
                epoch = int((when - datetime(1970, 1, 1)).total_seconds())
                self._add("mailer_list_old", addr=record.address.upper(), st=code, ts=epoch)
                if code in self._rules.unsubscribe_codes:
                    self._unsubscribes[record.address].append(when)
        return self._unsubscribes[record.address]


@fdekit.per_world
def leeds() -> Office:
    """The office whose live database is in the workspace."""
    return Office("LDS", accounts=80, people=600)


@cache
@fdekit.per_world
def head_office() -> Office:
    """The held-out database, which the migration first meets on the night."""
    return Office("HQ", accounts=150, people=1200)
