-- What the TMS does not record. Each block names whom to ask when it changes.

-- Tomasz: the clock of each feed, by the night its file was loaded. The newest row holds.
CREATE TEMP TABLE feed_clocks (feed, since, clock);
INSERT INTO feed_clocks VALUES
    ('portico', '2000-01-01', '{{portico_clock}}'),
    ('yardeye', '2000-01-01', '{{yardeye_clock}}'),
    ('guard_log', '2000-01-01', 'site time'),
    (lower('{{upgraded_feed}}'), '{{upgrade_day}}', '{{upgraded_clock}}');

CREATE TEMP TABLE site_zones AS
SELECT site_id,
       CASE
           WHEN NOT {{site_zones_lost}} THEN time_zone
           WHEN state IN ('OH', 'PA', 'GA') THEN 'America/New_York'
           WHEN state IN ('CO', 'UT') THEN 'America/Denver'
           WHEN state IN ('NV', 'CA') THEN 'America/Los_Angeles'
           WHEN state = 'AZ' THEN 'America/Phoenix'
           ELSE 'America/Chicago'
       END AS time_zone
FROM sites;

-- Inés: the master agreement. Noor: the auditor's deadline.
CREATE TEMP TABLE agreement AS
SELECT {{counts_from_gate}} AS counts_from_gate,
       {{grace_minutes}} AS grace_minutes,
       {{window_days}} AS window_days;

-- Inés: the riders. Dale: which hold may go. Any other hold stands.
CREATE TEMP TABLE billable_terms AS
SELECT account_id,
       CASE name WHEN '{{free_rider_account}}' THEN {{free_rider_minutes}} ELSE free_minutes END
           AS free_minutes,
       CASE name WHEN '{{rate_rider_account}}' THEN {{rate_rider_usd}} ELSE hourly_usd END
           AS hourly_usd,
       CASE name WHEN '{{cap_rider_account}}' THEN {{cap_rider_usd}} ELSE cap_usd END AS cap_usd
FROM accounts JOIN account_terms USING (account_id)
WHERE name IN ({{lifted_holds}}) OR account_id NOT IN (SELECT account_id FROM billing_holds);
