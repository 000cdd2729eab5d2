CREATE TABLE presses (press TEXT PRIMARY KEY, line TEXT, tonnes INTEGER);
CREATE TABLE parts (
    part TEXT PRIMARY KEY, description TEXT, supplier TEXT, price_gbp INTEGER,
    lead_weeks INTEGER, on_shelf INTEGER, reviewed_on TEXT
);
CREATE TABLE components (
    component TEXT PRIMARY KEY, press TEXT, kind TEXT, part TEXT, unit TEXT, fitted_on TEXT
);
CREATE TABLE rounds (round TEXT PRIMARY KEY, taken_on TEXT);
CREATE TABLE readings (taken_on TEXT, component TEXT, value REAL);
CREATE TABLE work_orders (
    number INTEGER PRIMARY KEY, week_ending TEXT, component TEXT, type TEXT,
    hours_lost INTEGER, note TEXT
);
CREATE TABLE purchase_orders (
    number INTEGER PRIMARY KEY, part TEXT, placed_on TEXT, due_on TEXT, received_on TEXT
);
