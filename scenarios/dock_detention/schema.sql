CREATE TABLE accounts (account_id INTEGER PRIMARY KEY, name TEXT, renewed_on TEXT);
CREATE TABLE account_terms (
    account_id INTEGER PRIMARY KEY, free_minutes INTEGER, hourly_usd REAL, cap_usd REAL,
    keyed_on TEXT
);
CREATE TABLE billing_holds (account_id INTEGER PRIMARY KEY, since TEXT, note TEXT);
CREATE TABLE sites (
    site_id INTEGER PRIMARY KEY, account_id INTEGER, city TEXT, state TEXT, time_zone TEXT
);
CREATE TABLE carriers (carrier_id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE utc_offsets (time_zone TEXT, from_utc TEXT, until_utc TEXT, offset_minutes INTEGER);
CREATE TABLE stops (
    stop_id TEXT PRIMARY KEY, site_id INTEGER, carrier_id INTEGER, handling TEXT, appointment TEXT
);
CREATE TABLE appointment_log (
    stop_id TEXT, seq INTEGER, slot TEXT, entered_by TEXT, confirmation TEXT,
    PRIMARY KEY (stop_id, seq)
);
CREATE TABLE gate_events (stop_id TEXT, feed TEXT, direction TEXT, stamped_at TEXT, loaded_on TEXT);
CREATE INDEX gate_events_by_stop ON gate_events (stop_id);
CREATE INDEX gate_events_by_time ON gate_events (stamped_at);
CREATE TABLE eld_visits (stop_id TEXT PRIMARY KEY, entered_utc TEXT, exited_utc TEXT);
CREATE TABLE invoices (stop_id TEXT, sent_on TEXT, amount_usd REAL, status TEXT);
CREATE INDEX invoices_by_stop ON invoices (stop_id);
