// Package formats holds the test that stored data opens whole in every later version.
//
// Each folder of testdata is one log as some version stored it: in SQLite, as an archive and as a
// dump of ClickHouse, with what that version said of it. `make fixture` adds a folder. None is ever
// edited or removed.
package formats
