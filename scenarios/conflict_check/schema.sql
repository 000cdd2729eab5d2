CREATE TABLE loads (load_id INTEGER PRIMARY KEY, run_on TEXT, note TEXT, nightly_check TEXT);
CREATE TABLE parties (
  party_id INTEGER PRIMARY KEY, name TEXT, born TEXT, keyed_on TEXT, legacy_no INTEGER, load_id INTEGER
);
CREATE TABLE matters (
  matter_id TEXT PRIMARY KEY, title TEXT, department TEXT, opened_on TEXT, last_time_on TEXT,
  closed_on TEXT, terms TEXT, split_from TEXT
);
CREATE TABLE name_index (party_id INTEGER, search_name TEXT);
CREATE TABLE matter_index (party_id INTEGER, matter_id TEXT, role TEXT, load_id INTEGER);
CREATE INDEX matter_index_by_party ON matter_index (party_id);
CREATE TABLE number_index (party_id INTEGER, company_no TEXT, load_id INTEGER);
CREATE TABLE companies (company_no TEXT PRIMARY KEY, category TEXT);
CREATE TABLE company_names (company_no TEXT, name TEXT, from_on TEXT, until_on TEXT);
CREATE TABLE holdings (holder_no TEXT, held_no TEXT, percent INTEGER, ended_on TEXT, load_id INTEGER);
CREATE TABLE walls (matter_id TEXT, raised_on TEXT, status TEXT);
CREATE TABLE searches (
  search_id TEXT PRIMARY KEY, made_on TEXT, side TEXT, name TEXT, company_no TEXT, born TEXT
);
CREATE TABLE late_conflicts (search_id TEXT, matter_id TEXT, found_by TEXT);
