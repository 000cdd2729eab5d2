"""What the office may want to change."""

# Anjali's list, from when this was set up. It runs these three ragged whenever one is away.
# TODO: use carers.medication_trained instead? There are seven on that.
NIGHT_LEADS = ["C01", "C02", "C03"]

# Leave keeps coming in, so planning further ahead only means doing it twice.
WEEKS_AHEAD = 1

MOST_SHIFTS_A_WEEK = 5
