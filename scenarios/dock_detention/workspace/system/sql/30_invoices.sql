-- Charges as in docs/detention_sop.md.
CREATE TEMP VIEW tonights_invoices AS
SELECT stop_id,
       MIN(cap_usd, (minutes_on_site - free_minutes) / 15 * hourly_usd / 4) AS amount_usd
FROM timed_visits AS v
JOIN sites USING (site_id)
JOIN account_terms USING (account_id)
WHERE minutes_late <= 15
  AND minutes_on_site - free_minutes >= 15
  AND account_id NOT IN (SELECT account_id FROM billing_holds)
  AND NOT EXISTS (SELECT 1 FROM invoices AS i, run WHERE i.stop_id = v.stop_id AND sent_on < night);
