package capture

import (
	"cmp"
	"encoding/base64"
	"index/suffixarray"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
)

const (
	redacted = "redacted"
	// StandIn replaces each value of a Secret or a ConfigMap.
	StandIn = "stand-in"
	// shortestSecret keeps a value such as "true" from being hunted through every field.
	shortestSecret = 6
)

var (
	secretField = regexp.MustCompile(`(?i)(pass(word|wd|phrase)?|token|secret|user-?data|(private|api|access|secret)[-_]?key|kubeconfig|credentials)$`)
	// A Secret may repeat the value of one of these fields, such as a region, and that makes it no secret.
	publicField = regexp.MustCompile(`^(name|namespace|kind|version|finalizers|id|region|type|image|host|address|ipv[46]|reason|status|` +
		`api(Version|Group)|[a-z]\w*(Name|ID|IP|Zone|Type|State|CIDRs|Domain))$`)
	// secretWord finds the parts of a longer value, such as the token in a kubeconfig or a line of a key.
	secretWord = regexp.MustCompile(`[\w+-]{16,}`)
	// credentials finds those whose Secret is not in the dump. The first group stays.
	credentials = []*regexp.Regexp{
		regexp.MustCompile(`(?s)()-----BEGIN [A-Z ]*PRIVATE KEY-----.*`),
		regexp.MustCompile(`()(eyJ[\w-]+\.[\w-]+\.[\w-]*|\b[0-9a-f]{64}\b)`),
		regexp.MustCompile(`(?i)(\bbearer |authorization: basic |(?:token|password|secret)(?:="?|": ?"))[^\s"&]+`),
		regexp.MustCompile(`(://[^\s/:@]*:)[^\s/]+@`),
	}
)

// secrets removes the secret values of a dump from wherever else they appear.
type secrets struct{ *strings.Replacer }

func findSecrets(items []item) secrets {
	found, public := sets.New[string](), sets.New[string]()
	add := func(value string) {
		found.Insert(strings.TrimSpace(value), base64.StdEncoding.EncodeToString([]byte(value)))
		found.Insert(secretWord.FindAllString(value, -1)...)
	}
	for _, it := range items {
		for name, part := range it.Object {
			isData := name == "data" || name == "stringData" || name == "binaryData"
			walk(part, name, func(key, text string) string {
				switch {
				case it.GetKind() == "Secret" && name == "data":
					value, err := base64.StdEncoding.DecodeString(text)
					if err != nil {
						value = []byte(text)
					}
					add(string(value))
				case name == "stringData", secretField.MatchString(key):
					add(text)
				case !isData && publicField.MatchString(key):
					public.Insert(text)
				}
				return text
			})
		}
	}
	known := suffixarray.New([]byte(strings.Join(public.UnsortedList(), "\x00")))
	values := slices.DeleteFunc(found.UnsortedList(), func(value string) bool {
		return len(value) < shortestSecret || len(known.Lookup([]byte(value), 1)) > 0
	})
	// The first pair that matches wins, so a value must come before its parts.
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	var pairs []string
	for _, value := range values {
		pairs = append(pairs, value, redacted)
	}
	return secrets{strings.NewReplacer(pairs...)}
}

func (s secrets) redact(o *unstructured.Unstructured) {
	walk(o.Object, "", func(key, text string) string {
		if secretField.MatchString(key) && text != "" {
			return redacted
		}
		text = s.Replace(text)
		if !publicField.MatchString(key) {
			for _, pattern := range credentials {
				text = pattern.ReplaceAllString(text, "${1}"+redacted)
			}
		}
		return text
	})
	if holdsData(o) {
		replaceData(o)
	}
}

// replaceData keeps only the keys of a Secret or a ConfigMap, and which of them were empty.
func replaceData(o *unstructured.Unstructured) {
	entries := Fields{}
	for _, part := range []string{"data", "stringData", "binaryData"} {
		for name, value := range at(o.Object, part) {
			if entries[name] = StandIn; value == "" {
				entries[name] = ""
			}
		}
	}
	// The API server checks the content of the built-in types.
	isClusterSecret := object.Text(o, "type") == string(clusterv1.ClusterSecretType)
	o.Object = Fields{"apiVersion": "v1", "kind": o.GetKind(), "metadata": o.Object["metadata"], dataField(o.GetKind()): entries}
	if isClusterSecret {
		o.Object["type"] = string(clusterv1.ClusterSecretType)
	}
}

func dataField(kind string) string {
	if kind == "Secret" {
		return "stringData"
	}
	return "data"
}
