package clusterstack

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const maxPadding = 256

// releaseName is read here without the operator's parser, so that a mistake cannot cancel out.
var releaseName = regexp.MustCompile(`^([^-]+-[^-]+-(\d+)-(\d+))-(v\d+(?:-\w+)?)(?:-(\w+))?$`)

// publication says how a release differs from a valid one.
type publication struct {
	Title *string `json:"title"`
	Draft bool    `json:"draft"`
	// Assets and Templates replace files by name. A nil removes one.
	Assets    map[string]*string `json:"assets"`
	Templates map[string]*string `json:"templates"`
	// Padding is in MiB.
	Padding int `json:"padding"`
}

func (p publication) check(tag string) error {
	if p.Padding < 0 || p.Padding > maxPadding {
		return fmt.Errorf("padding must be from 0 to %d MiB", maxPadding)
	}
	if !releaseName.MatchString(tag) && len(p.Assets)+len(p.Templates)+p.Padding > 0 {
		return fmt.Errorf("%q is not a release name such as docker-ferrol-1-27-v1, so it has no assets", tag)
	}
	return nil
}

func (p publication) files(tag string) (map[string][]byte, error) {
	parts := releaseName.FindStringSubmatch(tag)
	if parts == nil {
		return nil, nil
	}
	series, dotted := parts[1], strings.TrimSuffix(parts[4]+"."+parts[5], ".")
	templates := map[string][]byte{"class.yaml": []byte(classTemplate), "settings.yaml": []byte(settingsTemplate)}
	if p.Padding > 0 {
		templates["_padding.tpl"] = bytes.Repeat([]byte{' '}, p.Padding<<20)
	}
	errTemplates := override(templates, p.Templates)
	class, errClass := chart(series+"-cluster-class", dotted, templates)
	addon, errAddon := chart(series+"-cluster-addon", dotted, nil)
	files := map[string][]byte{
		"metadata.yaml": fmt.Appendf(nil, metadataFormat, dotted, parts[2], parts[3]),
		series + "-cluster-class-" + dotted + ".tgz": class,
		series + "-cluster-addon-" + dotted + ".tgz": addon,
	}
	return files, errors.Join(errTemplates, errClass, errAddon, override(files, p.Assets))
}

func override(files map[string][]byte, changes map[string]*string) error {
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		switch content := changes[name]; {
		case content != nil:
			files[name] = []byte(*content)
		case files[name] == nil:
			return fmt.Errorf("cannot leave out %s: the files are %q", name, slices.Sorted(maps.Keys(files)))
		default:
			delete(files, name)
		}
	}
	return nil
}

func chart(name, version string, templates map[string][]byte) ([]byte, error) {
	var archive bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&archive, gzip.BestSpeed) // The level is valid.
	packed := tar.NewWriter(zipped)
	add := func(file string, content []byte) error {
		errHeader := packed.WriteHeader(&tar.Header{Name: name + "/" + file, Mode: 0o644, Size: int64(len(content))})
		_, err := packed.Write(content)
		return errors.Join(errHeader, err)
	}
	err := errors.Join(
		add("Chart.yaml", fmt.Appendf(nil, "apiVersion: v2\nname: %s\nversion: %s\n", name, version)),
		add("values.yaml", []byte("podCIDR: 192.168.0.0/16\n")))
	for _, file := range slices.Sorted(maps.Keys(templates)) {
		err = errors.Join(err, add("templates/"+file, templates[file]))
	}
	err = errors.Join(err, packed.Close(), zipped.Close())
	return archive.Bytes(), err
}

const metadataFormat = `apiVersion: metadata.clusterstack.x-k8s.io/v1alpha1
versions:
  clusterStack: %[1]s
  kubernetes: v%[2]s.%[3]s.0
  components: {clusterAddon: %[1]s, nodeImage: %[1]s}
`

const classTemplate = `apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: {{ .Release.Name }}-{{ .Chart.Version }}
  namespace: {{ .Release.Namespace }}
spec:
  infrastructure:
    templateRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: DockerClusterTemplate
      name: {{ .Release.Name }}-{{ .Chart.Version }}-cluster
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: {{ .Release.Name }}-{{ .Chart.Version }}-control-plane
`

const settingsTemplate = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-{{ .Chart.Version }}-settings
data:
  podCIDR: {{ .Values.podCIDR | quote }}
`
