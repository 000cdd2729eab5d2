CREATE TABLE reservations (
  id TEXT, channel TEXT, rate_code TEXT, rate INTEGER, booked_on TEXT, account TEXT,
  rooms INTEGER, room_type TEXT, requests TEXT, member INTEGER,
  night TEXT, status TEXT, rooms_checked_in INTEGER, checked_in_by TEXT, keys_cut INTEGER
);
CREATE TABLE nights (
  night TEXT PRIMARY KEY, stayovers INTEGER, same_day_rate INTEGER,
  same_day_sold INTEGER, same_day_refused INTEGER
);
CREATE TABLE city_events (night TEXT PRIMARY KEY, name TEXT, attendance INTEGER, status TEXT);
CREATE TABLE group_blocks (night TEXT, account TEXT, rooms INTEGER);
