"""The network as it really is: sites, what feeds them, their batteries and their tenants."""

from __future__ import annotations

from dataclasses import dataclass, field

import fdekit

AREAS = ("Askrigg", "Blencow", "Caldbeck", "Dufton", "Eskdale", "Garsdale", "Hartsop")
BATTERIES = ("Norvik", "Tessmer", "Okuda")
TENANTS = ("Arden Managed Radio", "Corvid Networks", "Pennant Telemetry")
HUBS_PER_AREA = 3
REHOMED_PER_HUB = 2


@dataclass
class Site:
    id: str
    area: str
    role: str  # pop (on fibre), hub, relay or leaf
    parent: str | None
    # What the untrustworthy table says. It differs from parent at two sites behind each hub.
    paper_parent: str | None
    subscribers: int
    nominal_rsl: int
    slow_heartbeat: bool
    feeder: str | None = None
    battery: str = ""
    tenant: str | None = None
    # Itself and every site whose traffic passes through it.
    carries: set[str] = field(default_factory=set)


def build_network() -> dict[str, Site]:
    """Every seed has the same shape, so that no rule is worth much more in one than in another."""
    rng = fdekit.rng("network")
    sites: dict[str, Site] = {}
    for area in AREAS:
        _add_area(sites, area)
    for role in ("pop", "hub", "relay", "leaf"):
        peers = [site for site in sites.values() if site.role == role]
        for turn, site in enumerate(rng.sample(peers, len(peers))):
            site.battery = BATTERIES[turn % len(BATTERIES)]
        for turn, site in enumerate(rng.sample(peers, len(peers) // 2)):
            site.tenant = TENANTS[turn % len(TENANTS)]
    for site in sites.values():
        above: str | None = site.id
        while above:
            sites[above].carries.add(site.id)
            above = sites[above].parent
    return dict(sorted(sites.items()))


def _add_area(sites: dict[str, Site], area: str) -> None:
    rng = fdekit.rng("area", area)
    numbers = iter(rng.sample(range(10, 100), 90))

    def add(role: str, parent: Site | None) -> Site:
        name, above = f"{area[:3].upper()}{next(numbers)}", parent.id if parent else None
        subscribers, rsl, slow = rng.randint(300, 1300), rng.randint(-52, -34), rng.random() < 0.35
        sites[name] = Site(name, area, role, above, above, subscribers, rsl, slow)
        return sites[name]

    pop = add("pop", None)
    hubs = [add("hub", pop) for _ in range(HUBS_PER_AREA)]
    feeders = [f"{area} 11kV/{number}" for number in range(1, HUBS_PER_AREA + 1)]
    for hub, feeder in zip(hubs, feeders):
        relay = add("relay", hub)
        behind = [relay, *(add("leaf", parent) for parent in (hub, hub, relay, relay))]
        hub.feeder = feeder
        for site in behind:
            site.feeder = rng.choice(feeders)
        for site in rng.sample(behind, REHOMED_PER_HUB):
            site.paper_parent = rng.choice([other.id for other in hubs if other is not hub])
