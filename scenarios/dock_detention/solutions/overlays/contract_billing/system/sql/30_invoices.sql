CREATE TEMP VIEW tonights_invoices AS
WITH detained AS (
    SELECT stop_id, hourly_usd, cap_usd,
           departed - free_minutes
               - CASE WHEN counts_from_gate THEN arrived ELSE MAX(arrived, appointment) END AS minutes
    FROM timed_visits JOIN billable_terms USING (account_id), agreement, run
    WHERE arrived <= appointment + grace_minutes
      AND julianday(night) - julianday(departed_on) <= window_days
)
SELECT stop_id, MIN(cap_usd, minutes / 15 * hourly_usd / 4.0) AS amount_usd
FROM detained
WHERE minutes >= 15;
