"""What the codes in the source data mean, as their owners explained them."""

import json

with open("rules.json", encoding="utf-8") as file:
    RULES = json.load(file)
