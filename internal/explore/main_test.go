package explore

import (
	"flag"
	"testing"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // It fails only if rapid is not linked in.
	m.Run()
}
