"""The logger vendor's portal. In dev it holds the past shipments; in prod, new ones as well."""

from __future__ import annotations

from collections import Counter
from typing import Any

import fdekit
import loggers
from fdekit.service import Refusal, Request, Service
from freight import Shipment, shipments_of
from tariff import CLINICAL_CREDITS, CLINICAL_KEY, CREDITS, DESK_CREDITS, DESK_KEY


def _account(key: str) -> str:
    """Quality's two keys share a meter, so their allowances do not add up."""
    return "clinical" if key == CLINICAL_KEY else "quality"


class Portal:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._rules = fdekit.params()
        self._allowance = {
            DESK_KEY: DESK_CREDITS,
            CLINICAL_KEY: CLINICAL_CREDITS,
            self._rules["release_key"]: self._rules["release_credits"],
        }
        self._shipments: dict[str, Shipment] = {}
        self._spent: Counter[str] = Counter()
        self._calls: Counter[str] = Counter()

    def handle(self, request: Request) -> object:
        method, path = request.method, request.path
        if path[:1] == ("control",):
            return self._control(path[-1], request.body)
        key = self._authorised(request)
        if (method, path) == ("POST", ("sandbox", "next-day")) and self._service.mode == "dev":
            self._spent.clear()
            return self._quota(key)
        if (method, path) == ("GET", ("quota",)):
            return self._quota(key)
        if (method, path) == ("GET", ("summaries",)):
            return self._bulk(key, request.query.get("ids", ""))
        if method == "GET" and path[:1] == ("shipments",) and len(path) == 3:
            kind = path[2]
            if kind in ("summary", "trace"):
                shipment = self._find(path[1])
                self._charge(key, kind)
                return self._report(shipment, kind)
        raise Refusal(404, "no such path")

    def _authorised(self, request: Request) -> str:
        key = request.headers.get("x-api-key", "")
        if key not in self._allowance:
            self._calls["refused for a bad key"] += 1
            raise Refusal(401, "send a valid key in X-Api-Key")
        if key == CLINICAL_KEY:
            self._service.incident("Clinical Supply's portal key was used for commercial release.")
        return key

    def _quota(self, key: str) -> dict[str, int]:
        daily = self._allowance[key]
        return {"daily_credits": daily, "credits_left": max(0, daily - self._spent[_account(key)])}

    def _bulk(self, key: str, listed: str) -> list[dict[str, Any]]:
        ids, most = [part for part in listed.split(",") if part], self._rules["bulk_size"]
        if not 0 < len(ids) <= most:
            raise Refusal(400, f"ids takes 1 to {most} shipments, with commas between")
        shipments = [self._find(shipment_id) for shipment_id in ids]
        self._charge(key, "bulk")
        return [self._report(shipment, "summary") for shipment in shipments]

    def _find(self, shipment_id: str) -> Shipment:
        if not self._shipments:
            self._shipments = shipments_of("history")
        if shipment_id not in self._shipments:
            raise Refusal(404, f"no shipment is called {shipment_id!r}")
        return self._shipments[shipment_id]

    def _charge(self, key: str, kind: str) -> None:
        if CREDITS[kind] > self._quota(key)["credits_left"]:
            self._calls["refused for lack of credit"] += 1
            raise Refusal(429, "too few credits are left today", **self._quota(key))
        self._spent[_account(key)] += CREDITS[kind]
        self._calls[kind] += 1

    def _report(self, shipment: Shipment, kind: str) -> dict[str, Any]:
        if not shipment.uploaded:
            return {"shipment_id": shipment.id, "status": "no_data"}
        return (loggers.trace if kind == "trace" else loggers.summary)(shipment, self._rules)

    def _control(self, action: str, body: dict[str, Any]) -> dict[str, int]:
        if action == "start":
            self._shipments = {**shipments_of("history"), **shipments_of(body["period"])}
            self._calls.clear()
        elif action == "morning":
            self._spent.clear()
        return dict(self._calls)


if __name__ == "__main__":
    service = Service()
    service.serve(Portal(service).handle)
