CREATE TABLE applications (
  application_id TEXT PRIMARY KEY, student_id TEXT,
  birth_year TEXT, sex TEXT, home_language TEXT, birth_country TEXT, zip TEXT,
  session TEXT, received_on TEXT, referred_by TEXT, state_code TEXT,
  income INTEGER, income_source TEXT, wage_record INTEGER,
  household_size INTEGER, people_on_return INTEGER,
  license_state TEXT, high_school_state TEXT, award_usd INTEGER
);
CREATE TABLE requests (
  application_id TEXT REFERENCES applications, document TEXT, origin TEXT, status TEXT,
  correction_usd INTEGER, note TEXT
);
CREATE TABLE sessions (session TEXT PRIMARY KEY, payment_due TEXT);
CREATE TABLE closures (day TEXT PRIMARY KEY, reason TEXT);
