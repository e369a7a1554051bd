package secrets_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/secrets"
)

func randomText(r *rand.Rand, alphabet string, size int) string {
	letters := []rune(alphabet)
	text := make([]rune, size)
	for i := range text {
		text[i] = letters[r.IntN(len(letters))]
	}
	return string(text)
}

const (
	alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	awkward      = alphanumeric + " \n\t\"'<>&?~%/+=-_é\u2028😀"
)

// disguise puts a text through up to three layers, each among other text. At most two are encodings.
func disguise(r *rand.Rand, text string) (disguised string, layers []string) {
	noise := func() string { return randomText(r, alphanumeric+" :=\"", r.IntN(8)) }
	encodings := 0
	for range r.IntN(4) {
		text = noise() + text + noise()
		layer := []string{"json", "go", "ascii", "base64", "base64url"}[r.IntN(5)]
		if strings.HasPrefix(layer, "base64") {
			encodings++
		}
		switch {
		case encodings > 2:
			return text, layers
		case layer == "json":
			text = quoted(text)
		case layer == "go":
			text = strconv.Quote(text)
		case layer == "ascii":
			text = strconv.QuoteToASCII(text)
		case layer == "base64":
			text = encoded(text)
		default:
			text = base64.RawURLEncoding.EncodeToString([]byte(text))
		}
		layers = append(layers, layer)
	}
	if encodings < 2 && r.IntN(5) == 0 {
		if r.IntN(2) == 0 {
			return fmt.Sprintf("%d", []byte(text)), append(layers, "bytes")
		}
		if escaped := url.QueryEscape(text); strings.Contains(escaped, "%") {
			return escaped, append(layers, "url")
		}
	}
	return noise() + text + noise(), layers
}

func TestAnyValueIsFoundAndHiddenInAnyDisguise(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		newValue := func() string { return randomText(r, alphanumeric, 7) + "7" + randomText(r, awkward, r.IntN(100)) }
		value := newValue()
		set := newSet(map[string]string{"password": value})
		text, layers := disguise(r, value)
		if found, _ := set.Find(text); found == "" {
			t.Fatalf("%q is not found in %q, after %v", value, text, layers)
		}
		hidden := set.Hide(text)
		if found, _ := set.Find(hidden); found != "" || strings.Contains(hidden, value[:8]) {
			t.Fatalf("%q is still in %q, after %v", value, hidden, layers)
		}
		var inJSON []string
		if err := json.Unmarshal([]byte(set.HideInJSON("["+quoted(text)+`,"untouched"]`)), &inJSON); err != nil ||
			!strings.Contains(inJSON[0], secrets.Redacted) || inJSON[1] != "untouched" {
			t.Fatalf("%q in JSON became %q, after %v: %v", text, inJSON, layers, err)
		}

		other, _ := disguise(r, newValue())
		if found, _ := set.Find(other); found != "" || set.Hide(other) != other {
			t.Fatalf("%q is taken for %q", other, value)
		}
	}
}

func TestBackslashesAreNoDisguiseAndBreakNoJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		value := "7" + randomText(r, `\\\"nux0aé`, r.IntN(8)) + "-" + randomText(r, alphanumeric, 8)
		set := newSet(map[string]string{"password": value})
		noise := func() string { return randomText(r, `\\"nuU0ad8<`, r.IntN(8)) }
		for _, form := range []string{value, quoted(value), encoded(value)} {
			text := quoted(noise() + " " + form + noise())
			if hidden := set.HideInJSON(text); !json.Valid([]byte(hidden)) || !strings.Contains(hidden, secrets.Redacted) {
				t.Fatalf("with %q, %s became %s", value, text, hidden)
			}
			if hidden := set.HideInJSON(quoted(noise() + form)); !json.Valid([]byte(hidden)) {
				t.Fatalf("with %q, got %s", value, hidden)
			}
		}
	}
}

// The time for a byte should be much the same, however many secrets there are.
func BenchmarkFind(b *testing.B) {
	const line = `Reconciled the server "StackitMachine"={"name"="demo-worker-0" "namespace"="default"} "id"="7c9e6679-7425-40de-944b-e07fc1f90ae7"`
	for _, count := range []int{1, 1000} {
		r, values := rand.New(rand.NewPCG(1, 2)), map[string]string{}
		for n := range count {
			values[fmt.Sprint("token", n)] = randomText(r, alphanumeric, 64)
		}
		set := newSet(values)
		b.Run(fmt.Sprint(count, " secrets"), func(b *testing.B) {
			b.SetBytes(int64(len(line)))
			b.ReportAllocs()
			for b.Loop() {
				set.Find(line)
			}
		})
	}
}

func BenchmarkAddSecret(b *testing.B) {
	for _, size := range []int{2 << 10, 16<<10 - 1, 1 << 20} {
		value := randomText(rand.New(rand.NewPCG(1, 2)), alphanumeric+"+/\n", size)
		b.Run(fmt.Sprint(size, " bytes"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				newSet(map[string]string{"value": value})
			}
		})
	}
}

func TestALongLogIsHiddenAsItWouldBeInOnePiece(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	halves := []string{"7" + randomText(r, alphanumeric, 9), "7" + randomText(r, alphanumeric, 9)}
	set := newSet(map[string]string{"password": strings.Join(halves, "\n")})
	var lines, want []string
	for range 20_000 {
		filler := strings.Repeat(".", r.IntN(3))
		lines = append(lines, filler+halves[0], halves[1], filler)
		want = append(want, filler+secrets.Redacted, secrets.Redacted, filler)
	}
	if got := slices.Collect(set.HideInLines(slices.Values(lines))); !slices.Equal(got, want) {
		t.Errorf("%d lines became %d, and the value is still there: %t", len(lines), len(got), slices.Contains(got, halves[1]))
	}
}
