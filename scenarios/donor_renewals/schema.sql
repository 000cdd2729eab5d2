CREATE TABLE donors (donor_id TEXT PRIMARY KEY, name TEXT, email TEXT, birth_year INTEGER,
                     source TEXT, do_not_contact INTEGER);
CREATE TABLE gifts (gift_id TEXT PRIMARY KEY, donor_id TEXT, amount INTEGER, due_day INTEGER,
                    card_expiry TEXT, status TEXT);
CREATE TABLE charges (gift_id TEXT, charged_on TEXT, kind TEXT, code TEXT, amount INTEGER);
CREATE TABLE preferences (ref TEXT, email TEXT, code TEXT, chosen_on TEXT);
CREATE TABLE deposits (charged_on TEXT PRIMARY KEY, gross REAL);
CREATE INDEX gifts_by_due_day ON gifts (due_day);
