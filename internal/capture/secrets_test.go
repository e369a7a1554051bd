package capture_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/capture"
)

// plainSecrets look like names, words or numbers, so that only their place gives them away. All of these secrets are made up.
var plainSecrets = []string{
	"hunter2", "swordfish", "correct-horse-battery-staple", "CorrectHorseBatteryStaple", "839201", "4000056655665556",
	"k3x9qa.7fj2m4n8p1r5t6vw", "5d41402abc4b2a76b9719d911017c592", "9c1f0e7a-52b3-4d68-a1c4-7e0b93d2f586", "203.0.113.77", "v1.2.3-s3cr3t",
	strings.Repeat("9f86d081", 8), "aHVudGVyMg", "JBSWY3DPEHPK3PXP", "2031-07-04T01:02:03Z",
}

// markedSecrets have the shape of no field that is kept.
var markedSecrets = []string{
	"password: x", "password=tr0ub4dor&3", "pwd is Tr0ub4dor", "--token k3x9qa.7fj2m4n8p1r5t6vw", "Bearer mF_9.B5f-4.1JqM", "Basic b3BzOnMzY3IzdA==",
	"K10" + strings.Repeat("7c4a8d09", 8) + "::server:0b9c2625dc21ef05", "c2VjcmV0LWtleS1vZi0zMi1ieXRlcy1sZW5ndGghISE=", "q8Zx+3Lm/Vt9Rw0yNb2Kc7Hd1Fg5Js6A",
	"eyJhbGciOiJub25lIn0.eyJzdWIiOiJvcHMifQ.c2ln", "AKIA" + "0000MADE0UP0KEY0", "ghp_" + "0made0up0Token0For0The0Tests0Only000", "xoxb-" + "0000-0000-MadeUp0Token",
	"glpat-" + "0Made_Up0Token0Only00", "sk_test_" + "0MadeUp0Key0", "postgres://ops:s3cr3t@db.example.com/shop", "https://example.com/blob?sv=1&sig=Zm9v%2Bbar",
	"ops:$apr1$Zq3x$0K1xJm2", "$6$rounds=5000$salt$Vn0.1", "-----BEGIN " + "PRIVATE KEY-----\nTWFkZSB1cA==\n-----END PRIVATE KEY-----",
	"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 ops@example.com", `{"auths":{"example.com":{"auth":"b3BzOng="}}}`, "#cloud-config\nchpasswd: {list: root:toor}\n",
	"AGE-SECRET-KEY-" + "1MADE0UP0", "пароль-секрет", "Pa$$w0rd!", "AccountKey=Zm9vYmFy==;Endpoint=example.com",
}

func quoted(text string) string {
	asJSON, _ := json.Marshal(text)
	return string(asJSON)
}

// The outputs are compared whole. That shows that nothing of a secret gets through, in whatever encoding, not even its length.
func TestFreeTextHasNoEffectOnTheOutput(t *testing.T) {
	g, dump := gomega.NewWithT(t), dumpIn(t, "testdata/planted.yaml")
	planting := func(secret string) string {
		text, notes, err := scenarioOf(strings.ReplaceAll(dump, "PLANTED", quoted(secret)))
		g.Expect(err).NotTo(gomega.HaveOccurred(), secret)
		return text + notes
	}
	want := planting("anything else")
	g.Expect(want).NotTo(gomega.MatchRegexp("anything else|would refuse|Left out"), "every object must be restored, without its free text")
	for _, secret := range slices.Concat(plainSecrets, markedSecrets) {
		g.Expect(planting(secret)).To(gomega.Equal(want), secret)
	}
}

func TestWhatIsDroppedIsListed(t *testing.T) {
	g := gomega.NewWithT(t)
	text, notes, err := scenarioOf(dumpIn(t, "testdata/planted.yaml"))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for _, listed := range []string{
		`Dropped annotations: .*example.com/note`, `Dropped labels: .*node-role.kubernetes.io/worker`, `Dropped entries of spec.additionalLabels of StackitMachine: owner`,
		`Dropped text .*spec.authorizedKeys of LinodeMachine`, `Dropped text .*spec.description of LinodeVPC`, `Dropped text .*the messages of conditions`,
		`Replaced by .*spec.tags of LinodeMachine`, `Replaced by .*the annotation cluster.x-k8s.io/paused`, `topology of each Cluster`,
	} {
		g.Expect(notes).To(gomega.MatchRegexp(listed))
	}
	g.Expect(text).NotTo(gomega.ContainSubstring("example.com/note"), "a key that was dropped is for the dump's owner alone")
}

// plantAll returns a function for each text and each map in a value, which puts a secret there: in place of the text, or as a new key.
func plantAll(value any, replace func(any)) (planters []func(secret string)) {
	switch v := value.(type) {
	case string:
		planters = append(planters, func(secret string) { replace(secret) })
	case []any:
		for i := range v {
			planters = append(planters, plantAll(v[i], func(with any) { v[i] = with })...)
		}
	case capture.Fields:
		planters = append(planters, func(secret string) { v[secret] = "x" })
		for _, key := range slices.Sorted(maps.Keys(v)) {
			planters = append(planters, plantAll(v[key], func(with any) { v[key] = with })...)
		}
	}
	return planters
}

func TestASecretInAnyFieldOrKeyStaysOut(t *testing.T) {
	planted := 0
	for document := range strings.SplitSeq(dumpIn(t, "testdata/planted.yaml")+"---\n"+kubeadmDump(t), "\n---\n") {
		for place := 0; ; place++ {
			var object capture.Fields
			if err := yaml.Unmarshal([]byte(document), &object); err != nil {
				t.Fatal(err)
			}
			planters := plantAll(object, nil)
			if place == len(planters) {
				break
			}
			secret := markedSecrets[planted%len(markedSecrets)]
			planted++
			planters[place](secret)
			dump, _ := json.Marshal(object)
			// With the second object there is a scenario, even if the first is skipped.
			text, notes, err := scenarioOf(string(dump), "{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}")
			output := fmt.Sprint(text, notes, err)
			firstLine, _, _ := strings.Cut(secret, "\n")
			if strings.Contains(output, firstLine) || strings.Contains(output, strings.Trim(quoted(firstLine), `"`)) {
				t.Errorf("%q got through from %s:\n%s", secret, dump, output)
			}
		}
	}
	t.Log(planted, "places")
}
