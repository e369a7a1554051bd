package userdata

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/internal/secrets"
)

// TestMain makes the property tests repeatable; -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func zipped(text string) string {
	var packed bytes.Buffer
	archive := gzip.NewWriter(&packed)
	_, _ = archive.Write([]byte(text))
	_ = archive.Close()
	return packed.String()
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func wrapped(text, margin, end string) string {
	return regexp.MustCompile(`.{1,60}`).ReplaceAllString(encoded(text), margin+"$0"+end)
}

// wrappings are what providers do to bootstrap data. Each gives text.
var wrappings = map[string]func(string) string{
	"base64":     encoded,
	"URL base64": func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) },
	"gzip":       func(text string) string { return encoded(zipped(text)) },
	"form":       func(text string) string { return url.Values{"name": {"a"}, "UserData": {encoded(text)}}.Encode() },
	"JSON": func(text string) string {
		document, _ := json.Marshal(map[string][]string{"metadata": {"a", text}})
		return string(document)
	},
	"multipart": func(text string) string {
		return "--edge\r\nContent-Transfer-Encoding: base64\r\n\r\n" + wrapped(text, "", "\r\n") + "--edge--\r\n"
	},
	"a file in a cloud-config": func(text string) string {
		return "#cloud-config\nwrite_files:\n- encoding: gz+b64\n  content: |\n" + wrapped(zipped(text), "    ", "\n") + "  path: /run/join\n"
	},
	"Ignition": func(text string) string { return `{"merge":[{"source":"data:;base64,` + encoded(text) + `"}]}` },
}

func TestDataIsFoundUnderAnyWrappingsAndAnotherMachinesIsNot(t *testing.T) {
	marker := Marker([]byte(CloudConfig("mine")))
	rapid.Check(t, func(t *rapid.T) {
		mine, other := CloudConfig("mine"), CloudConfig("other")
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(wrappings))), 0, 3).Draw(t, "wrappings") {
			mine, other = wrappings[name](mine), wrappings[name](other)
		}
		if !Carries([]byte(mine), marker) {
			t.Fatalf("it is not found in %q", mine)
		}
		if Carries([]byte(other), marker) {
			t.Fatalf("it is found in %q", other)
		}
	})
}

func TestTheMarkerIsNothingThatAProviderMayChange(t *testing.T) {
	for data, want := range map[string]string{
		"## template: jinja\n#cloud-config\nname: '{{ ds.meta_data.local_hostname }}'\nruncmd: [kubeadm]": "kubeadm",
		"#cloud-config\n": "cloud-config",
		"":                "",
	} {
		if got := Marker([]byte(data)); got != want {
			t.Errorf("the marker of %q is %q, want %q", data, got, want)
		}
	}
	if Carries([]byte("{}"), "") {
		t.Error("a request carries data that does not exist")
	}
}

func TestTheBeginningOfMadeUpDataIsNoSecret(t *testing.T) {
	data := CloudConfig("mine")
	set := secrets.NewSet(func() []string { return nil })
	set.AddSecret(&unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": "Secret", "metadata": map[string]any{"name": "mine"}, "data": map[string]any{"value": encoded(data)},
	}})
	if found, _ := set.Find(fmt.Sprintf("%.60s", data)); found != "" {
		t.Errorf("its first 60 characters give away %s", found)
	}
	if found, _ := set.Find(data); found == "" {
		t.Error("the whole of it is no secret either")
	}
}

func TestAnArchiveThatWasCutShortCarriesNothing(t *testing.T) {
	data := CloudConfig("mine") + string(bytes.Repeat([]byte("padding\n"), 100))
	packed := zipped(data)
	if Carries([]byte(encoded(packed[:len(packed)-4])), Marker([]byte(data))) {
		t.Error("it is found")
	}
}

func TestTheURLOfAPointerIsFoundWhole(t *testing.T) {
	const pointer = "https://data.store.example/a-0?X-Amz-Credential=KEY%2F20250101%2Fauto&X-Amz-Signature=0a"
	ignition, _ := json.Marshal(map[string]map[string]string{"replace": {"source": pointer}})
	for _, userData := range []string{"#include\n" + pointer + "\n", zipped("#include\r\n" + pointer + "\r\n"), string(ignition)} {
		server, _ := json.Marshal(map[string]string{"label": "a-0", "user_data": encoded(userData)})
		if found := URLs(server); len(found) == 0 || found[0] != pointer {
			t.Errorf("in %q the URLs are %q", userData, found)
		}
	}
}
