"""Moves files through the counter and the four desks' queues, in business days."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import fdekit
from filings import Job
from mandates import PARAMS, reviews_needed, statutory_days
from workspace.system.engine import Rules

ISSUED, REFUSED, BY_DEFAULT = "issued", "refused", "granted by default"
# What the council's scorecard counts for a refusal, and for a permit that missed a review.
REFUSED_DAYS, STOP_WORK_DAYS = 90, 180

HOURS_A_DAY = {"zoning": 7, "engineering": 8, "fire": 8, "building": 12}
HOURS_A_DAY[PARAMS["jammed_desk"]] = PARAMS["jammed_hours_a_day"]
REVIEW_HOURS, NEEDLESS_REVIEW_HOURS = 1.1, 0.9
HANDOVER_DAYS = 0.5
LETTER_DAYS = 8
CALLS_A_WEEK = {"status": 140, "fees": 21, "do_i_need_a_permit": 30, "inspections": 26, "login": 9}


class Visit(NamedTuple):
    desk: str
    queued: float
    started: float
    finished: float
    hours: float
    outcome: str
    missing: list[str]


class File:
    """A job under a configuration, and what has become of it."""

    def __init__(self, job: Job, rules: Rules) -> None:
        self.job = job
        self.plan = rules.plan(job.form)
        self.needs = reviews_needed(job)
        needed = {document for documents in self.needs.values() for document in documents}
        self.brought = needed if job.foresight < 0.35 else needed & {"site_plan"}
        held = max((job.lead_days[d] for d in self.plan.documents - self.brought), default=0)
        self.complete = job.filed + held
        self.accepted = self.complete + _counter_days(rules)
        backstop, limit = self.plan.refuse_after or math.inf, statutory_days(job)
        # Until the desks finish, the file is headed for whichever limit comes first.
        self.closed = self.accepted + min(backstop, limit)
        self.outcome = REFUSED if backstop <= limit else BY_DEFAULT
        self.visits: list[Visit] = []
        self._waiting_for = set(self.plan.stages)
        self._ready = self.accepted

    @property
    def missed_desks(self) -> list[str]:
        """The reviews that an inspector will find lacking, on site."""
        issued = self.outcome == ISSUED
        return [desk for desk in self.needs if issued and desk not in self.plan.stages]

    @property
    def scored_days(self) -> float:
        if self.missed_desks:
            return STOP_WORK_DAYS
        taken = self.closed - self.job.filed
        return max(taken, REFUSED_DAYS) if self.outcome == REFUSED else taken

    def next_stage(self) -> list[tuple[float, str]]:
        """When the file reaches which desks. With none left, the permit is issued."""
        if not self._waiting_for:
            if self._ready <= self.closed:
                self.closed, self.outcome = self._ready, ISSUED
            return []
        stages = self.plan.stages
        turn = min(stages[desk] for desk in self._waiting_for)
        return [(self._ready, desk) for desk in self._waiting_for if stages[desk] == turn]

    def review(
        self, desk: str, queued: float, started: float
    ) -> tuple[float, list[tuple[float, str]]]:
        """Take one turn at a desk. Returns when the desk is free, and where the file goes next."""
        job, needed = self.job, desk in self.needs
        earlier = [visit.outcome for visit in self.visits if visit.desk == desk]
        hours = job.effort * (REVIEW_HOURS if needed else NEEDLESS_REVIEW_HOURS)
        finished = started + hours / HOURS_A_DAY[desk]
        attached = self.brought | self.plan.documents
        missing = [d for d in self.needs.get(desk, ()) if not earlier and d not in attached]
        if missing:
            outcome, away = "incomplete", LETTER_DAYS + max(job.lead_days[d] for d in missing)
        elif needed and desk in job.redraw_days and "corrections" not in earlier:
            outcome, away = "corrections", job.redraw_days[desk]
        else:
            outcome, away = "approved", 0
        self.visits.append(Visit(desk, queued, started, finished, hours, outcome, missing))
        if away:
            return finished, [(finished + away, desk)]
        self._waiting_for.remove(desk)
        self._ready = max(self._ready, finished + HANDOVER_DAYS)
        stages = self.plan.stages
        stage_open = any(stages[other] == stages[desk] for other in self._waiting_for)
        return finished, [] if stage_open else self.next_stage()


def work_through(files: list[File]) -> None:
    """Run the office until every file is closed."""
    free = dict.fromkeys(HOURS_A_DAY, -math.inf)
    arrivals = [(at, n, desk) for n, file in enumerate(files) for at, desk in file.next_stage()]
    heapq.heapify(arrivals)
    while arrivals:
        queued, n, desk = heapq.heappop(arrivals)
        started = max(queued, free[desk])
        if started < files[n].closed:
            free[desk], onward = files[n].review(desk, queued, started)
            for at, next_desk in onward:
                heapq.heappush(arrivals, (at, n, next_desk))


def open_files(jobs: Iterable[Job], rules: Rules) -> list[File]:
    return [File(job, rules) for job in jobs]


def mean_days(files: list[File]) -> float:
    return sum(file.scored_days for file in files) / len(files)


def rules_in(ws: Path) -> Rules:
    """A workspace's configuration, read as data by the case's own copy of the engine."""
    return Rules(lambda name: fdekit.read_output(ws / "system/config" / name))


def old_rules() -> Rules:
    return rules_in(Path(__file__).with_name("workspace"))


def _counter_days(rules: Rules) -> float:
    """The counter accepts files between calls, and the assistant takes half of those it covers."""
    covered = sum(CALLS_A_WEEK[topic] for topic in rules.answered_topics)
    return 1.2 - 0.6 * covered / sum(CALLS_A_WEEK.values())
