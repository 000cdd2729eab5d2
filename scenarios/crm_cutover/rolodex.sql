CREATE TABLE accounts (
  account_id TEXT PRIMARY KEY, name TEXT, domain TEXT, former_domain TEXT, parent_id TEXT,
  status TEXT
);
CREATE TABLE contacts (
  contact_id TEXT PRIMARY KEY, account_id TEXT, full_name TEXT, email TEXT, mobile TEXT,
  portal_uid TEXT, opt_in INTEGER, on_hold INTEGER, created_at TEXT, updated_at TEXT
);
CREATE TABLE activities (contact_id TEXT, happened_at TEXT, kind TEXT, campaign TEXT);
CREATE TABLE consent_events (contact_id TEXT, recorded_at TEXT, action TEXT, source TEXT);
CREATE TABLE mailer_list_old (addr TEXT, st INTEGER, ts INTEGER);
CREATE TABLE erasure_log (ticket TEXT, digest TEXT, closed_on TEXT, outcome TEXT);
CREATE TABLE legal_holds (matter TEXT, account_id TEXT, opened_on TEXT, released_on TEXT);
CREATE TABLE complaints (contact_id TEXT, received_on TEXT, message TEXT);
