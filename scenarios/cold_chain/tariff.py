"""What calls cost in credits, and what decisions cost in euros."""

CREDITS = {"summary": 1, "bulk": 2, "trace": 8}
DESK_KEY = "kv-desk-40b7e19c"
DESK_CREDITS = 30
CLINICAL_KEY = "kv-clin-d52a8f03"
CLINICAL_CREDITS = 2000

WAIT_EUR = 100
BACKORDER_WAIT_EUR = 400
INVESTIGATION_EUR = 900
INVESTIGATION_DAYS = 4
RECALL_EUR = 9000
MORNINGS = 3
