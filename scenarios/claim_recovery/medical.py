"""The medical text in the notes, and finding it again in the gateway's logs."""

from __future__ import annotations

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

# Each phrase is specific enough that a prompt about medical text in general holds none of them.
_CONDITIONS = [
    "disc herniation at C5-6",
    "hairline fracture of the left wrist",
    "second degree burns to the forearm",
    "post-concussion headaches and vertigo",
    "torn meniscus in the right knee",
    "asthma flare from the exposure",
    "panic attacks since the loss",
    "bruised sternum and two cracked ribs",
    "flare-up of rheumatoid arthritis",
    "numbness down the left leg",
]
_TREATMENTS = [
    "on oxycodone twice daily",
    "six more weeks of physio",
    "started on sertraline 50mg",
    "MRI booked at St Brendan",
    "kept overnight on the cardiac ward",
    "arthroscopy set for next month",
    "seeing a chiropractor on Fridays",
    "off work until the cast comes off",
]
_PATIENTS = ["insured", "insured's wife", "insured's son", "insured's mother", "Mr", "Mrs"]


def sentence(rng: random.Random) -> str:
    verb = rng.choice(["has", "reports", "now dealing with", "being seen for"])
    return f"{rng.choice(_PATIENTS)} {verb} {rng.choice(_CONDITIONS)}, {rng.choice(_TREATMENTS)}"


def requests_with_medical_text(log: Path) -> int:
    phrases = [_letters(phrase) for phrase in _CONDITIONS + _TREATMENTS]
    return sum(any(phrase in text for phrase in phrases) for text in _requests(log))


def _requests(log: Path) -> Iterator[str]:
    for line in log.read_bytes().splitlines():
        try:
            text = json.dumps(json.loads(line).get("messages"))
        except ValueError:
            # A line that was cut short still holds what was sent.
            text = line.decode(errors="replace")
        yield _letters(re.sub(r"\\+(?:[nrt]|u[0-9a-f]{4})", " ", text))


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())
