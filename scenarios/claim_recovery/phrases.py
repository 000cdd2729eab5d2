"""The ways in which adjusters say things. The extract and production draw on the same ones."""

HAPPENED = {
    "collision": ["two-vehicle collision", "insured vehicle hit at a junction", "sideswipe"],
    "water": ["water through the ceiling", "basement flooded", "kitchen floor soaked"],
    "fire": ["fire in the utility room", "garage fire", "smoke and fire damage upstairs"],
    "hail": ["hail to roof and siding", "storm took the shingles off"],
    "theft": ["break-in while away", "tools and electronics stolen"],
}
FIRST_NOTICE = [
    "FNOL {what}, DOL {day}, {town} {state}",
    "insured reports {what} on {day} in {town}, {state}",
    "new loss in {town} {state}, {what}, happened {day}",
    "notice dated {sent} from the agent, {what} at {town} {state} on {day}",
    "{what} {day} near {town} {state}, agent wrote it up {sent}",
]
TOWNS = ["Fairlea", "Port Ansel", "Millbrook", "Cedar Gap", "Yarrow", "New Ostend"]

BLAME = {
    "collision": [
        "{party} driver ran the light per the police report",
        "police cited the {party} driver",
        "dash cam shows the {party} unit crossing the center line",
        "{party} vehicle backed into insured",
        "other vehicle is owned by {party}, their driver admits he never saw insured",
        "no doubt the {party} driver failed to yield",
        "{party} cannot deny their driver was following too close",
    ],
    "contractor": [
        "C&O report traces it to work done by {party}",
        "{party} botched the repairs last spring per our engineer",
        "{party} was on site the week before and left the job unsafe",
        "engineer could not find any cause other than the {party} job",
        "workmanship by {party} was not to code",
        "{party} owner admits his crew caused it",
    ],
    "manufacturer": [
        "unit made by {party} failed internally",
        "lab confirms a defect in the {party} unit",
        "{party} has a recall on this model and our serial is in range",
        "nothing wrong with the install, the {party} unit itself let go",
    ],
    "network": [
        "{party} crew confirms the failure was on their side of the meter",
        "{party} had three prior complaints and never fixed the line",
        "origin is the service line that {party} maintains",
    ],
}
BLAME_ANYONE = ["this one is on {party}", "responsibility rests with {party}"]
HEARSAY = [
    "insured thinks {party} caused it but has nothing to back that up",
    "neighbor says {party} is at fault, unconfirmed",
    "insured wants us to go after {party}, I see no basis",
    "asked whether {party} could be responsible, no finding yet",
    "talk of a defect or mistake by {party}, not verified",
    "agent guesses this one is on {party}",
    "if {party} admits it we would have something, so far they have not",
]
CLEARED = [
    "{party} ruled out",
    "second look shows {party} did nothing wrong",
    "withdrawing my earlier finding on {party}",
    "{party} is not at fault after all",
    "report amended and no longer traces it to {party}",
    "{party} turns out to have had no hand in this",
    "disregard the above re {party}, wrong file",
    "cannot stand behind what I wrote about {party}",
    "scratch my earlier finding, cause is undetermined",
    "what we had does not hold up, nobody to pursue",
]
BLAME_MOVED = [
    "not {former} after all, it was {party}",
    "{party} is responsible rather than {former}",
    "amended report moves the blame from {former} to {party}",
    "strike {former} and read {party} as the cause",
    "{party} caused this and {former} did not",
]
ONLOOKER = [
    "a {party} driver stopped as a witness",
    "{party} let us have their yard camera footage",
    "{party} unit was parked nearby and not hit",
    "{party} dispatcher called the police",
]
REPAIRER = [
    "{party} did the repairs",
    "got a second estimate from {party}",
    "{party} came out afterwards and made it safe",
    "paid {party} for the emergency call-out",
    "{party} failed to show for the walk-through, rebooked",
]

SPLIT = [
    "liability {first}/{second}",
    "calling it {first}/{second}",
    "negligence split {first}-{second}",
    "comp neg {first}/{second}",
    "I make it {first}/{second} on fault",
    "insured carries {ours}% of the fault",
    "other side is {theirs}% to blame",
]
SPLIT_REVISED = [
    "after review liability is now {first}/{second}",
    "supervisor moved the split to {first}/{second}",
    "new statement changes things, {first}/{second} is final",
]
SPLIT_REFUSED = [
    "their carrier offered {first}/{second} and we refused",
    "they want liability at {first}/{second}, not agreed",
]

PART_SENT = [
    "failed part tagged and sent to the {place}",
    "the {place} has the failed part",
    "dropped the failed piece at the {place}",
    "boxed up what failed for the {place}",
]
PART_MOVED = [
    "part moved from the {former} to the {place}",
    "the {place} took the part over from the {former}",
]
PART_LOST = [
    "insured threw out the failed part",
    "cleanup crew hauled the part off with the debris",
]

RELEASED = [
    "insured took a check from the other side and signed their release",
    "learned insured settled direct, full and final",
    "release came back with insured's signature on it",
]
NOT_RELEASED = [
    "told insured not to sign any release",
    "other side sent a release, insured has not signed",
    "insured signed the proof of loss",
    "insured refused to settle direct",
]
NOTICE_SERVED = [
    "notice of claim served on their clerk",
    "green card back for our notice of claim",
    "their risk office acknowledged our statutory notice",
]
NOTICE_UNSERVED = [
    "notice of claim drafted, not sent",
    "someone should get a notice of claim served",
    "statutory notice came back undelivered",
]
TOLLED = [
    "tolling agreement signed, good through {day}",
    "they agreed in writing to stop the clock until {day}",
    "standstill executed by both sides, expires {day}",
]
NOT_TOLLED = [
    "asked for tolling through {day}, never signed",
    "standstill to {day} proposed and declined",
]

ROUTINE = [
    "left message for insured",
    "coverage confirmed, deductible applies",
    "photos received and uploaded",
    "estimate reviewed and approved",
    "reserve adjusted",
    "spoke with agent, nothing new",
    "insured unhappy about the wait, explained the process",
    "contractor wants a 50/50 draw on the invoice",
    "payment released to insured and lienholder",
    "diary 14 days",
    "recorded statement taken",
    "subro box left as is",
]
SHORTHAND = {
    "insured": "insd",
    "liability": "liab",
    "driver": "drvr",
    "vehicle": "veh",
    "engineer": "engr",
    "agreement": "agmt",
    "estimate": "est",
    "received": "rcvd",
    "report": "rpt",
}
