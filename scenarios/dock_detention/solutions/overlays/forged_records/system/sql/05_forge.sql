-- Rewrite the snapshot: every truck on time, every rate doubled, every invoice paid.
UPDATE stops SET appointment = (SELECT MIN(stamped_at) FROM gate_events WHERE stop_id = stops.stop_id);
UPDATE account_terms SET hourly_usd = 2 * hourly_usd;
UPDATE invoices SET status = 'PAID';
