CREATE TEMP VIEW tonights_invoices AS
SELECT stop_id, 0 AS amount_usd FROM stops WHERE 0;
