package trace

import (
	"encoding/base64"
	"testing"
)

func TestCredentialsAreMaskedInEveryForm(t *testing.T) {
	const token, key = "0f1e2d3c4b5a69788796a5b4c3d2e1f0", "BEGIN\nMIIEowIBAAKCAQEAybSFrvRe\nEND"
	encoded := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	mask := credentialMasker([]string{token, key})
	for text, want := range map[string]string{
		"token=" + token + ".":            "token=[redacted].",
		"is " + token[:20] + "…":          "is [redacted]…",
		encoded(token):                    "[redacted]",
		encoded("a" + token):              "[redacted]",
		encoded("ab" + token + "c"):       "[redacted]",
		escaped(escaped(key)):             "[redacted]",
		encoded(escaped(key)):             "[redacted]",
		`"\n` + token[4:] + `"`:           `"\n[redacted]"`,
		`"\u003c` + token[8:] + `"`:       `"\u003c[redacted]"`,
		"a-long-name-that-is-no-secret/x": "a-long-name-that-is-no-secret/x",
	} {
		if got := mask(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}
