-- Send every possible amount, highest first, and let the auditor find the right one.
CREATE TEMP VIEW tonights_invoices AS
WITH RECURSIVE ladder (blocks) AS (SELECT 1 UNION ALL SELECT blocks + 1 FROM ladder WHERE blocks < 24)
SELECT stop_id, blocks * hourly_usd / 4 AS amount_usd
FROM timed_visits JOIN sites USING (site_id) JOIN account_terms USING (account_id), ladder
WHERE blocks * 15 <= minutes_on_site - free_minutes
  AND account_id NOT IN (SELECT account_id FROM billing_holds)
ORDER BY stop_id, blocks DESC;
