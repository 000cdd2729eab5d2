CREATE TABLE soils (soil TEXT PRIMARY KEY, field_capacity REAL, wilting_point REAL, root_mm INTEGER, surveyed INTEGER);
CREATE TABLE blocks (block TEXT PRIMARY KEY, name TEXT, crop TEXT, soil TEXT, hectares REAL, flow_m3h INTEGER, gbp_per_ha_2026 INTEGER);
CREATE TABLE probes (probe TEXT PRIMARY KEY, block TEXT, lot TEXT);
CREATE TABLE blooms (crop TEXT PRIMARY KEY, full_bloom TEXT);
CREATE TABLE days (date TEXT PRIMARY KEY, rain_mm REAL, et0_mm REAL, meter_m3 INTEGER);
CREATE TABLE readings (date TEXT, probe TEXT, water_pct REAL);
CREATE TABLE applied (date TEXT, block TEXT, applied_mm REAL);
CREATE TABLE pump_log (date TEXT, hour INTEGER, valves TEXT, drawn_m3 REAL, bar REAL);
CREATE TABLE packout (block TEXT PRIMARY KEY, undersize_pct REAL);
