CREATE TABLE applications (
  id TEXT PRIMARY KEY, kind TEXT, description TEXT, use TEXT, new_dwellings INTEGER,
  valuation INTEGER, new_cover INTEGER, cover_unit TEXT, slope_pct INTEGER, hydrant_ft INTEGER,
  flood_assessor TEXT, flood_gis TEXT, staff_kind TEXT,
  filed_on TEXT, complete_on TEXT, accepted_on TEXT, closed_on TEXT, status TEXT
);
CREATE TABLE attachments (application_id TEXT, document TEXT, added TEXT);
CREATE TABLE reviews (
  application_id TEXT, unit TEXT, queued_on TEXT, reviewed_on TEXT, minutes INTEGER,
  outcome TEXT, note TEXT
);
CREATE TABLE counter_calls (week_of TEXT, topic TEXT, calls INTEGER);
CREATE VIEW filings AS
  SELECT id, kind, description, use, new_dwellings, valuation, new_cover, cover_unit,
         slope_pct, hydrant_ft, flood_assessor, flood_gis
  FROM applications;
