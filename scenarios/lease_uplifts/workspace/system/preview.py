"""Prints a run without posting it: preview.py DB QUARTER_DAY."""

import sys

import billing

if __name__ == "__main__":
    db_path, quarter_day = sys.argv[1:]
    notices = billing.arrears_notices(db_path, quarter_day)
    for lease_id, rent in billing.rent_demands(db_path, quarter_day).items():
        print(f"{lease_id}  rent {rent:>10,.2f}  arrears {notices.get(lease_id, 0):>10,.2f}")
