CREATE TABLE periods (period TEXT PRIMARY KEY, ends_on TEXT, status TEXT);
CREATE TABLE payees (payee_id TEXT PRIMARY KEY, name TEXT);
CREATE TABLE deals (
  deal_id TEXT PRIMARY KEY, artist TEXT, form TEXT,
  step_units INTEGER, step_points REAL, units_bf INTEGER
);
CREATE TABLE recordings (isrc TEXT PRIMARY KEY, deal_id TEXT, title TEXT);
CREATE TABLE isrc_aliases (old_isrc TEXT PRIMARY KEY, isrc TEXT, made_by TEXT);
CREATE TABLE rates (deal_id TEXT, rate_pct REAL, effective_from TEXT, keyed_on TEXT, status TEXT);
CREATE TABLE shares (
  deal_id TEXT, payee_id TEXT, share_pct REAL, effective_from TEXT, keyed_on TEXT
);
CREATE TABLE advances (payee_id TEXT, deal_id TEXT, paid_on TEXT, amount_p INTEGER);
CREATE TABLE reports (report_id TEXT PRIMARY KEY, source TEXT, usage_month TEXT, received_on TEXT);
CREATE TABLE sales (
  report_id TEXT, isrc TEXT, artist TEXT, title TEXT, quantity INTEGER, net_p INTEGER
);
CREATE TABLE ledger (
  period TEXT, payee_id TEXT, deal_id TEXT, kind TEXT, usage_month TEXT, amount_p INTEGER
);
CREATE TABLE statements (period TEXT, payee_id TEXT, earned_p INTEGER, payable_p INTEGER);
CREATE TABLE queries (period TEXT, payee_id TEXT, days_open INTEGER, note TEXT);
