package project

import (
	"strings"
	"testing"
)

func TestExplain(t *testing.T) {
	for body, want := range map[string]string{
		`{"code": 404, "msg": "no such server"}`:                       "no such server",
		`{"code": 5, "message": "no such pool", "details": []}`:        "no such pool",
		`{"status": 400, "error": "Bad Request", "message": "no key"}`: "no key",
		`{"error": {"code": 403, "message": "key disabled"}}`:          "key disabled",
		`Unauthorized`: "Unauthorized",
	} {
		if got := explain([]byte(body)); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestKeyErrorsNameTheCauseAndQuoteNothing(t *testing.T) {
	for key, want := range map[string]string{
		`{"createdAt": "hunter2"}`:                                   "not a service account key",
		`{"publicKey": "hunter2"}`:                                   "no credentials.privateKey",
		"\ufeff{\r\n\"credentials\": {\"privateKey\": \"hunter2\"}}": "not an RSA key",
	} {
		if _, err := parseKey([]byte(key)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", key, err, want)
		}
	}
}
