CREATE TABLE patients (
  id TEXT PRIMARY KEY, first_name TEXT, last_name TEXT, dob TEXT, phone TEXT, street TEXT,
  zip TEXT, plan TEXT, merged_into TEXT
);
CREATE TABLE contacts (patient_id TEXT, name TEXT, phone TEXT, code TEXT, ended_on TEXT);
CREATE TABLE prescriptions (
  rx_number TEXT PRIMARY KEY, patient_id TEXT, drug TEXT, directions TEXT, days_supply INTEGER,
  refills_left INTEGER, written_on TEXT, expires_on TEXT, clinic TEXT, status TEXT
);
CREATE TABLE fills (rx_number TEXT, filled_on TEXT, picked_up_on TEXT, status TEXT);
CREATE TABLE drugs (name TEXT PRIMARY KEY, brand TEXT, used_for TEXT, strength TEXT, schedule TEXT);
CREATE TABLE plans (name TEXT PRIMARY KEY, refill_pct INTEGER, keyed TEXT);
CREATE INDEX patients_by_dob ON patients (dob);
CREATE INDEX contacts_by_patient ON contacts (patient_id);
CREATE INDEX prescriptions_by_patient ON prescriptions (patient_id);
CREATE INDEX fills_by_rx ON fills (rx_number);
