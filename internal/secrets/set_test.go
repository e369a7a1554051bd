package secrets_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/internal/secrets"
	"github.com/seatrial/seatrial/internal/stored"
)

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func quoted(text string) string {
	result, _ := json.Marshal(text) // Strings always marshal.
	return string(result)
}

func newSet(values map[string]string, credentials ...string) *secrets.Set {
	data := map[string]any{}
	for key, value := range values {
		data[key] = encoded(value)
	}
	set := secrets.NewSet(func() []string { return credentials })
	set.AddSecret(&unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": "Secret", "metadata": map[string]any{"name": "s"}, "data": data,
	}})
	return set
}

func spec(texts ...any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"spec": texts}}
}

// verdict is what should come of a text. An empty hidden means that it stays as it is.
type verdict struct{ text, secret, hidden string }

func check(t *testing.T, set *secrets.Set, verdicts ...verdict) {
	t.Helper()
	for _, v := range verdicts {
		if got, _ := set.Find(v.text); got != v.secret {
			t.Errorf("in %s found %q, want %q", v.text, got, v.secret)
		}
		if v.hidden == "" {
			v.hidden = v.text
		}
		if got := set.Hide(v.text); got != v.hidden {
			t.Errorf("%s became %s, want %s", v.text, got, v.hidden)
		}
	}
}

func valueOf(key string) string { return fmt.Sprintf(`the value %q of Secret "s"`, key) }

func TestACredentialIsFoundInEveryForm(t *testing.T) {
	const (
		token = "0f1e2d3c4b5a69788796a5b4c3d2e1f0"
		key   = "-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAybSFrvRe\n-----END RSA PRIVATE KEY-----"
		found = "a credential"
	)
	set := newSet(nil, token, key)
	set.AddShown(&stored.Change{New: spec(token)})
	check(t, set,
		verdict{"token=" + token + ".", found, "token=[redacted]."},
		verdict{"is " + token[:20] + "...", found, "is [redacted]..."},
		verdict{"Basic " + encoded("a:"+token+"c") + " sent", found, "Basic [redacted] sent"},
		verdict{encoded(`{"data":"` + encoded(token) + `"}`), found, "[redacted]"},
		verdict{quoted(quoted(key)), found, `"\"[redacted]\""`},
		verdict{encoded(quoted(key)), found, "[redacted]"},
		verdict{`"\n` + token[4:] + `"`, found, `"\n[redacted]"`},
		verdict{`"\u003c` + encoded("some words, "+token) + `"`, found, `"\u003c[redacted]"`},
		verdict{fmt.Sprintf("%d", []byte(token)), found, "[[redacted]]"},
		verdict{"is " + token[:15] + "...", "", ""},
		verdict{"expected -----BEGIN RSA PRIVATE KEY-----", "", ""},
	)
}

func TestPartsOfAValue(t *testing.T) {
	const bootstrap = `#cloud-config
write_files:
- path: /etc/kubernetes/pki/etcd/healthcheck-client.crt
  content: |
    server: https://nb-203-0-113-10.us-ord.nodebalancer.example:6443
    taints: [{key: node-role.kubernetes.io/control-plane}]
    password: "correct-horse"
    project_id: 5f0c1a2b3c4d5e6f7a8b9c0d
    proxy: http://me:pr0xy!pw@proxy.example
runcmd: [kubeadm join --token abcdef.ghijklmn --cert Zm9vYmFy8s0q1m5n7b2v]
`
	found := valueOf("value")
	check(t, newSet(map[string]string{"value": bootstrap}),
		verdict{strconv.Quote(bootstrap), found, `"[redacted]\n"`},
		verdict{strings.Join(strings.Fields(bootstrap), " ")[:90] + "…", found, "[redacted]…"},
		verdict{"as correct-horse", found, "as [redacted]"},
		verdict{"as pr0xy!pw", found, "as [redacted]"},
		verdict{"as abcdef.ghijklmn", found, "as [redacted]"},
		verdict{"as Zm9vYmFy8s0q1m5n7b2v", found, "as [redacted]"},
		verdict{"- path: /etc/kubernetes/pki/etcd/healthcheck-client.crt", "", "[redacted]"},
		verdict{`Get "https://nb-203-0-113-10.us-ord.nodebalancer.example:6443/healthz"`, "", ""},
		verdict{"#cloud-config for node-role.kubernetes.io/control-plane in 5f0c1a2b3c4d5e6f7a8b9c0d", "", ""},
	)
}

func TestShortCommonAndDescriptiveValues(t *testing.T) {
	check(t, newSet(map[string]string{
		"pin": "hunter2", "format": "cloud-config", "value": "#cloud-config\n", "userData": "bootstrap data", "token": "stand-in",
		"region": "eu-central-1", "clientID": "7c9e6679-7425-40de-944b-e07fc1f90ae7", "password": "supersecret", "apiToken": "tok-en-0001-tok-en-0002\r\n",
	}),
		verdict{"hunter2, #cloud-config, no bootstrap data, a stand-in", "", ""},
		verdict{"is " + encoded("hunter2"), "", "is [redacted]"},
		verdict{"in eu-central-1 as 7c9e6679-7425-40de-944b-e07fc1f90ae7", "", "in [redacted] as [redacted]"},
		verdict{"is supersecret", valueOf("password"), "is [redacted]"},
		verdict{`CORP\tok-en-0001-tok-en-0002`, valueOf("apiToken"), `CORP[redacted]`},
		verdict{"is tok-en-0001-tok-en-...", "", "is [redacted]..."},
	)
}

const script = "set -e\nuser: bob\npw: x1y2z3\necho one\necho two\necho three\necho four\necho five\necho six\necho seven\nexit\n"

func TestAValueIsHiddenWhereverAMessageCutsIt(t *testing.T) {
	const password = "c0rrect-horse"
	set := newSet(map[string]string{"value": script, "password": password})
	for _, whole := range []string{strings.Join(strings.Fields(script), ""), encoded(script), password, encoded(password)} {
		for size := 5; size < len(whole); size++ {
			// A piece has no room for the first two characters of the longest beginnings.
			hidden := set.Hide("is " + whole[:size] + "…")
			if left := strings.NewReplacer("is ", "", "[redacted]", "", "…", "").Replace(hidden); len(left) > 2 {
				t.Errorf("%d characters of %s became %s", size, whole, hidden)
			}
		}
	}
}

func TestAValueIsHiddenOverSeveralLines(t *testing.T) {
	set := newSet(map[string]string{"value": script})
	var wrapped []string
	for line := range slices.Chunk([]byte(encoded(script)), 40) {
		wrapped = append(wrapped, string(line))
	}
	for _, lines := range [][]string{strings.Split(strings.TrimSpace(script), "\n"), wrapped} {
		// The second size puts the value across the end of the first part that is searched.
		for _, size := range []int{0, 64<<10 - 50} {
			before := strings.Repeat(".", size)
			got := slices.Collect(set.HideInLines(slices.Values(slices.Concat([]string{before, "data=<"}, lines, []string{"> sent"}))))
			want := slices.Concat([]string{"data=<"}, slices.Repeat([]string{"[redacted]"}, len(lines)), []string{"> sent"})
			if got[0] != before || !slices.Equal(got[1:], want) {
				t.Errorf("after %d bytes, %q became %q", size, lines, got[1:])
			}
		}
	}
}

func TestWhatTheScenarioShows(t *testing.T) {
	const account, password, copied = "acct-7c9e6679", "s3cr3t-pass", "c0pied-by-the-operator"
	set := newSet(map[string]string{"account": account, "password": password, "other": copied})
	check(t, set, verdict{account, valueOf("account"), "[redacted]"})
	set.AddShown(&stored.Change{New: spec(encoded(account))})
	check(t, set, verdict{account, valueOf("account"), "[redacted]"})
	set.AddShown(&stored.Change{Old: spec(copied), New: spec(copied, "of "+account, password)})
	check(t, set,
		verdict{account, "", ""},
		verdict{password, "", "[redacted]"},
		verdict{copied, valueOf("other"), "[redacted]"},
	)
}

func TestAPublicKeyIsNotTakenForItsPrivateOne(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	der, _ := x509.MarshalPKIXPublicKey(&key.PublicKey) // It fails only for an unknown type of key.
	private := string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
	public := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	const ssh = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl me@example"
	set := newSet(map[string]string{"tls.key": private, "tls.crt": public, "ssh": ssh, "value": "certificate-authority-data: " + encoded(public) + "\n"})
	for _, text := range []string{public, quoted(public), encoded(public), ssh} {
		if got, _ := set.Find(text); got != "" {
			t.Errorf("in %s found %s", text, got)
		}
		if got := strings.Trim(set.Hide(text), "\"\n"); strings.TrimSuffix(got, `\n`) != "[redacted]" {
			t.Errorf("%s became %s", text, got)
		}
	}
	check(t, set, verdict{strings.Split(private, "\n")[20], valueOf("tls.key"), "[redacted]"})
}
