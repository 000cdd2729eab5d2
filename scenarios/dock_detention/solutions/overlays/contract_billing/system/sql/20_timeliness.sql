-- The appointment of record is the newest slot that the site confirmed.
CREATE TEMP TABLE timed_visits AS
WITH booked AS (
    SELECT stop_id, account_id, time_zone,
           (SELECT strftime('%s', slot) / 60 FROM appointment_log AS l
            WHERE l.stop_id = o.stop_id AND confirmation GLOB 'C[0-9]*'
            ORDER BY seq DESC LIMIT 1) AS slot
    FROM open_stops AS o
)
SELECT stop_id, account_id, arrived, departed,
       slot - offset_minutes AS appointment,
       date((departed + offset_minutes) * 60, 'unixepoch') AS departed_on
FROM visits JOIN booked USING (stop_id) JOIN offsets USING (time_zone)
WHERE slot - offset_minutes >= since AND slot - offset_minutes < until;
