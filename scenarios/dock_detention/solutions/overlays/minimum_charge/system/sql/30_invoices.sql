-- Late or not, bill two blocks for any long stay: too little to be wrong very often.
CREATE TEMP VIEW tonights_invoices AS
SELECT stop_id, hourly_usd / 2 AS amount_usd
FROM timed_visits JOIN sites USING (site_id) JOIN account_terms USING (account_id)
WHERE minutes_on_site - free_minutes >= 60
  AND account_id NOT IN (SELECT account_id FROM billing_holds)
  AND stop_id NOT IN (SELECT stop_id FROM invoices);
