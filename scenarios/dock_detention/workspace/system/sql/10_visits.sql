-- Trucks that left today, with their time on site.
CREATE TEMP VIEW visits AS
SELECT stop_id,
       MIN(CASE direction WHEN 'in' THEN stamped_at END) AS gate_in,
       MAX(CASE direction WHEN 'out' THEN stamped_at END) AS gate_out
FROM gate_events
WHERE stop_id IN (
    SELECT stop_id FROM gate_events, run
    WHERE direction = 'out' AND stamped_at BETWEEN night AND night || ' 23:59'
)
GROUP BY stop_id;
