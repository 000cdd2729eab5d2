"""Starts with everything cancelled, and keeps making the legal move that saves the most."""

from __future__ import annotations

import heapq

from forecast import Cover, Forecast, Row, legal

# A captain who is still on another rotation this long after departure time is not worth pricing.
LONGEST_OVERLAP = 60


def plan(snapshot: Row) -> Cover:
    forecast = Forecast(snapshot)
    uncovered = [r for r in snapshot["today"] if not r["captain"]]
    cover: Cover = {r["id"]: None for r in uncovered}
    # A call-out or a car may pay only for two rotations together.
    jobs = [[r] for r in uncovered]
    jobs += [
        [a, b]
        for a in uncovered
        for b in uncovered
        if a["tail"] == b["tail"] and 0 < b["std"] - a["sta"] < 90
    ]
    usable = [c for c in snapshot["captains"] if c["status"] not in ("sick", "off")]
    offers = [(job, captain) for job in jobs for captain in usable]
    # A saving seldom grows as the plan fills, so only the best offer is priced again.
    queue = [(-_saving(forecast, cover, *offer), n) for n, offer in enumerate(offers)]
    queue = sorted(entry for entry in queue if entry[0] < 0)
    while queue:
        _, n = heapq.heappop(queue)
        job, captain = offers[n]
        saving = _saving(forecast, cover, job, captain)
        if saving <= 0:
            continue
        if queue and saving < -queue[0][0]:
            heapq.heappush(queue, (-saving, n))
        else:
            cover.update({r["id"]: captain["id"] for r in job})
    return cover


def _saving(forecast: Forecast, cover: Cover, job: list[Row], captain: Row) -> float:
    if any(cover[r["id"]] for r in job):
        return 0
    if not _possible(captain, forecast.duty(captain["id"], cover) + job):
        return 0
    trial = {**cover, **{r["id"]: captain["id"] for r in job}}
    tails = forecast.linked(trial, {job[0]["tail"]})
    return forecast.cost(cover, tails) - forecast.cost(trial, tails)


def _possible(captain: Row, duty: list[Row]) -> bool:
    duty = sorted(duty, key=lambda r: r["std"])
    clash = any(a["sta"] - b["std"] > LONGEST_OVERLAP for a, b in zip(duty, duty[1:]))
    return not clash and legal(captain, duty)
