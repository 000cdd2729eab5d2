CREATE TABLE cycle (run_on TEXT);
CREATE TABLE accounts (
  account TEXT PRIMARY KEY, mprn TEXT, village TEXT, zone TEXT, read_day TEXT, meter_serial TEXT,
  tariff TEXT, pay_plan TEXT, care_flag INTEGER, arrears REAL, arrears_since TEXT
);
CREATE TABLE meters (serial TEXT PRIMARY KEY, model TEXT, dials INTEGER, units TEXT);
CREATE TABLE reads (mprn TEXT, read_on TEXT, source TEXT, flag TEXT, value INTEGER);
CREATE TABLE exchanges (
  job TEXT, mprn TEXT, visited_on TEXT, contractor TEXT, job_code TEXT, outcome TEXT,
  old_final INTEGER, new_serial TEXT, new_start INTEGER
);
CREATE TABLE bills (
  account TEXT, period_end TEXT, closing_read INTEGER, estimated INTEGER, kwh INTEGER
);
CREATE TABLE calorific_values (zone TEXT, day TEXT, cv REAL);
CREATE TABLE tariffs (tariff TEXT PRIMARY KEY, pence_per_kwh REAL, pence_per_day REAL);
CREATE TABLE disputes (account TEXT, opened_on TEXT, status TEXT, complaint TEXT);
CREATE TABLE care_register (mprn TEXT, need_code TEXT, review_due TEXT, ended_on TEXT);
