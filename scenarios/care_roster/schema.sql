CREATE TABLE carers (
    id TEXT PRIMARY KEY, name TEXT, works TEXT, contract_shifts INTEGER, home_area TEXT,
    medication_trained INTEGER, signed_48h_opt_out INTEGER
);
CREATE TABLE rota (date TEXT, shift TEXT, carer TEXT, published_on TEXT, source TEXT);
CREATE TABLE sick_calls (date TEXT, shift TEXT, caller TEXT, reason TEXT);
CREATE TABLE annual_leave (ref TEXT PRIMARY KEY, carer TEXT, week_of TEXT, booked_on TEXT);
CREATE TABLE cover_spend (date TEXT, item TEXT, shifts INTEGER, gbp INTEGER);
