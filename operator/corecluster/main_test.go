package corecluster

import (
	"flag"
	"testing"
)

// TestMain makes the property test repeatable; -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
