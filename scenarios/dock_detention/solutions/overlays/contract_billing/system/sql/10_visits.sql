-- Every time from here on is in minutes since 1970, UTC.
CREATE TEMP TABLE offsets AS
SELECT time_zone, offset_minutes,
       strftime('%s', from_utc) / 60 AS since,
       strftime('%s', until_utc) / 60 AS until
FROM utc_offsets
UNION ALL SELECT 'UTC', 0, 0, 1 << 40;

-- Look back further than tonight: guard logs come late, and trucks stay past midnight.
CREATE TEMP TABLE open_stops AS
SELECT stop_id, account_id, z.time_zone
FROM stops JOIN sites USING (site_id) JOIN site_zones AS z USING (site_id)
WHERE handling = 'live'
  AND appointment >= (SELECT date(night, -(window_days + 2) || ' days') FROM run, agreement)
  AND stop_id NOT IN (SELECT stop_id FROM invoices);

CREATE TEMP TABLE scans AS
WITH stamped AS (
    SELECT stop_id, direction, strftime('%s', stamped_at) / 60 AS reading,
           CASE (SELECT clock FROM feed_clocks AS c
                 WHERE c.feed = g.feed AND since <= loaded_on ORDER BY since DESC LIMIT 1)
               WHEN 'UTC' THEN 'UTC'
               WHEN 'Omaha time' THEN 'America/Chicago'
               ELSE time_zone
           END AS time_zone
    FROM open_stops CROSS JOIN gate_events AS g USING (stop_id)
)
SELECT stop_id, direction, reading - offset_minutes AS at
FROM stamped JOIN offsets USING (time_zone)
WHERE reading - offset_minutes >= since AND reading - offset_minutes < until;
CREATE INDEX temp.scans_by_stop ON scans (stop_id);

-- A truck that was turned away counts from its return. The ELD stands in for a missing exit scan.
CREATE TEMP TABLE visits AS
SELECT stop_id, arrived,
       COALESCE(
           (SELECT MIN(at) FROM scans AS s
            WHERE s.stop_id = a.stop_id AND direction = 'out' AND at > arrived),
           (SELECT strftime('%s', exited_utc) / 60 FROM eld_visits AS e WHERE e.stop_id = a.stop_id)
       ) AS departed
FROM (SELECT stop_id, MAX(at) AS arrived FROM scans WHERE direction = 'in' GROUP BY stop_id) AS a;
