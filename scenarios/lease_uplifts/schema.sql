CREATE TABLE leases (
  lease_id TEXT PRIMARY KEY, premises TEXT, tenant TEXT, credit_flag TEXT, term_start TEXT,
  initial_rent REAL, uplift_pct REAL, concession_pct REAL, concession_from TEXT
);
CREATE TABLE documents (
  doc_id INTEGER PRIMARY KEY, lease_id TEXT, doc_type TEXT, sleeve TEXT, body TEXT
);
CREATE TABLE ledger (lease_id TEXT, posted TEXT, code TEXT, amount REAL);
CREATE INDEX ledger_by_lease ON ledger (lease_id);
CREATE TABLE price_index (series TEXT, month TEXT, value REAL, PRIMARY KEY (series, month));
