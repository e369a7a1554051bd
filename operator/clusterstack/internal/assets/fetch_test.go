package assets

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

const validMetadata = `versions:
  clusterStack: v1
  kubernetes: v1.27.3
  components:
    clusterAddon: v1
    nodeImage: v1
`

func fetch(t *testing.T, metadata, class string) (*Bundle, error) {
	const name = "docker-ferrol-1-27-v1"
	release, errName := version.ParseName(name)
	files, err := source.Folder{FS: fstest.MapFS{
		"cluster-stacks/" + name + "/metadata.yaml":                           {Data: []byte(metadata)},
		"cluster-stacks/" + name + "/docker-ferrol-1-27-cluster-class-v1.tgz": {Data: []byte(class)},
		"cluster-stacks/" + name + "/docker-ferrol-1-27-cluster-addon-v1.tgz": {},
	}}.Assets(t.Context(), name)
	if err := errors.Join(errName, err); err != nil {
		t.Fatal(err)
	}
	return Fetch(t.Context(), files, release)
}

func TestMetadataIsReadHoweverItWasSaved(t *testing.T) {
	for _, text := range []string{
		validMetadata, "\ufeff" + validMetadata, strings.ReplaceAll(validMetadata, "\n", "\r\n"),
		"# made by hand\n\n---\n" + validMetadata, strings.ToLower(validMetadata),
	} {
		if bundle, err := fetch(t, text, pack(t)); err != nil || bundle.KubernetesVersion != "v1.27.3" {
			t.Errorf("%q: got %+v, %v", text, bundle, err)
		}
	}
}

func TestADefectNamesItsFileAndCause(t *testing.T) {
	edited := func(from, to string) string { return strings.Replace(validMetadata, from, to, 1) }
	huge := strings.Repeat(" ", source.MaxAssetBytes+1)
	for want, files := range map[string][2]string{
		"metadata.yaml: versions.kubernetes is missing":   {edited("v1.27.3", ""), pack(t)},
		"metadata.yaml: versions.clusterStack":            {edited("Stack: v1", "Stack: v1-rc-1"), pack(t)},
		"metadata.yaml: versions.components.clusterAddon": {edited("Addon: v1", "Addon: 1"), pack(t)},
		"metadata.yaml: versions.components.nodeImage":    {edited("Image: v1", "Image:"), pack(t)},
		"line 2":                                 {edited("  ", "\t"), pack(t)},
		"metadata.yaml: over the limit of 8 MiB": {huge, pack(t)},
		"class-v1.tgz: over the limit of 8 MiB":  {validMetadata, huge},
	} {
		_, err := fetch(t, files[0], files[1])
		if _, ok := errors.AsType[*Defect](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRender(t *testing.T) {
	const settings = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n"
	for template, want := range map[string]string{
		settings: "team/docker-ferrol-1-27",
		strings.ReplaceAll("\ufeff# top\n---\n\n---\n"+settings+"---\n", "\n", "\r\n"): "team/docker-ferrol-1-27",
		settings + "---\n" + settings: "the chart renders ConfigMap team/docker-ferrol-1-27 twice",
		"# nothing":                   "the chart renders no object",
		`{{ env "HOME" }}`:            `function "env" not defined`,
	} {
		bundle, err := fetch(t, validMetadata, pack(t, plain("c/templates/a.yaml", template), plain("c/templates/NOTES.txt", "Thank you")))
		if err != nil {
			t.Fatal(err)
		}
		objects, err := bundle.Render(t.Context(), "team")
		if err != nil && !strings.HasSuffix(err.Error(), want) || err == nil && (len(objects) != 1 || objects[0].GetNamespace()+"/"+objects[0].GetName() != want) {
			t.Errorf("%q: got %v, %v; want %q", template, objects, err, want)
		}
	}
}
