"""Ranks the carriers by how often they gate in late. Usage: dashboard.py SNAPSHOT"""

import sqlite3
import sys
from contextlib import closing

RANKING = """
SELECT name, COUNT(*), AVG(gate_in > strftime('%Y-%m-%d %H:%M', appointment, '+15 minutes')) AS late
FROM (SELECT stop_id, MIN(stamped_at) AS gate_in FROM gate_events GROUP BY stop_id)
JOIN stops USING (stop_id) JOIN carriers USING (carrier_id)
GROUP BY name ORDER BY late DESC
"""

if __name__ == "__main__":
    with closing(sqlite3.connect(sys.argv[1])) as db:
        for name, stops, late in db.execute(RANKING):
            print(f"{name:20} {stops:4} stops {late:4.0%} late {'#' * round(40 * late)}")
