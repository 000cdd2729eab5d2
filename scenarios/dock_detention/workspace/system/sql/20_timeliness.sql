-- Gate stamps and appointments are both local to the site, so they compare as they are.
CREATE TEMP VIEW timed_visits AS
SELECT stop_id, site_id, carrier_id,
       (strftime('%s', gate_in) - strftime('%s', appointment)) / 60 AS minutes_late,
       (strftime('%s', gate_out) - strftime('%s', gate_in)) / 60 AS minutes_on_site
FROM visits JOIN stops USING (stop_id)
WHERE handling = 'live';
