package routing

import (
	"flag"
	"testing"
)

func TestMain(m *testing.M) {
	// The command line is parsed after this, so -rapid.seed still picks another.
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
