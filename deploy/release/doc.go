// Package release holds the tests of the two ways to install fdegym: from an archive, and from a
// clone. They build the whole program, so they need the tag release; `make test-install` runs them.
package release
