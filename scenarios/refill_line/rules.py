"""What is true at this pharmacy: its drugs, its plans, and the rules that the variant sets."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

import fdekit

PARAMS = fdekit.params()
PLAN_YEAR = date(2027, 1, 1)

PLANS = {
    "medicaid": "State Medicaid",
    "silverline": "Silverline Part D",
    "prairie": "Prairie Mutual",
    "trades": "Building Trades Fund",
}
CLINICS = ("Lakeview Family Practice", "Orchard Road Clinic", "St. Brendan Internal Medicine")


class Drug(NamedTuple):
    name: str
    brand: str
    used_for: str
    strength: str
    schedule: str = ""


DRUGS = (
    Drug("lisinopril", "Zestril", "blood pressure", "10 mg"),
    Drug("amlodipine", "Norvasc", "blood pressure", "5 mg"),
    Drug("losartan", "Cozaar", "blood pressure", "50 mg"),
    Drug("atorvastatin", "Lipitor", "cholesterol", "20 mg"),
    Drug("metformin", "Glucophage", "diabetes", "500 mg"),
    Drug("levothyroxine", "Synthroid", "thyroid", "50 mcg"),
    Drug("omeprazole", "Prilosec", "heartburn", "20 mg"),
    Drug("sertraline", "Zoloft", "depression", "50 mg"),
    Drug("montelukast", "Singulair", "asthma", "10 mg"),
    Drug("allopurinol", "Zyloprim", "gout", "100 mg"),
    Drug("gabapentin", "Neurontin", "nerve pain", "300 mg"),
    Drug("promethazine", "Phenergan", "nausea", "25 mg"),
    Drug("cyclobenzaprine", "Flexeril", "back spasm", "5 mg"),
    Drug("quetiapine", "Seroquel", "mood", "50 mg"),
    Drug("bupropion", "Wellbutrin", "depression", "150 mg"),
    Drug("zolpidem", "Ambien", "sleep", "5 mg", "C-IV"),
    Drug("alprazolam", "Xanax", "anxiety", "0.5 mg", "C-IV"),
    Drug("pregabalin", "Lyrica", "nerve pain", "75 mg", "C-V"),
)
SCHEDULED = [drug for drug in DRUGS if drug.schedule]
WATCHED = [drug for drug in DRUGS if drug.name in PARAMS["watched"].split(" and ")]
ROUTINE = [drug for drug in DRUGS if drug not in SCHEDULED + WATCHED]


def days_to_wait(plan: str, days_supply: int, on: date) -> int:
    """How old the last fill must be for the plan to pay a claim dated `on`."""
    percent: int = PARAMS[f"{plan}_2027" if on >= PLAN_YEAR else f"{plan}_2026"]
    return (percent * days_supply + 99) // 100


def allows_vacation(plan: str) -> bool:
    return PLANS[plan] in PARAMS["vacation_plans"]
