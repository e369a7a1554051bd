package hunt

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/cluster-api/cmd/clusterctl/client/yamlprocessor"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kustomize"
)

// kubernetesVersion is what templates are given. No Kubernetes of that version runs, so any would do.
const kubernetesVersion = "v1.34.1"

// templateLives returns a life for each clusterctl template in the folder "templates", or else for each kustomization there.
func (src Source) templateLives(examples []example) (lives []*life) {
	var files, folders []string
	// A checkout need not have the folder, and what cannot be read holds no template.
	_ = fs.WalkDir(os.DirFS(src.Dir), "templates", func(name string, _ fs.DirEntry, _ error) error {
		switch base := path.Base(name); {
		case strings.HasPrefix(base, "cluster-template") && path.Ext(base) == ".yaml":
			files = append(files, name)
		case base == "kustomization.yaml":
			folders = append(folders, path.Dir(name))
		}
		return nil
	})
	// A file in a kustomization is most likely a part of it, unless it is where clusterctl's releases take it from.
	files = slices.DeleteFunc(files, func(name string) bool {
		return path.Dir(name) != "templates" && slices.Contains(folders, path.Dir(name))
	})
	folders = slices.DeleteFunc(folders, func(name string) bool { return name == "templates" && len(files) > 0 })
	names := slices.DeleteFunc(slices.Concat(files, folders), src.makesNoCluster)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(flavourRank(a), flavourRank(b)) })
	for _, name := range names {
		title := "The template " + name
		lives = append(lives, &life{name: title, write: func() (story, error) {
			step, err := src.applying(name, slices.Contains(folders, name), examples)
			if err != nil {
				return story{}, err
			}
			return src.tell(title, []string{step, `Then within 30 minutes cluster "demo" has at least 1 node`}, clusterGoes)
		}})
	}
	return lives
}

// makesNoCluster reports whether a file or a folder is only a part of a template, such as an add-on.
// One that cannot be read stays a life, so that the reason is reported.
func (src Source) makesNoCluster(name string) bool {
	manifests, err := kustomize.Resources(feature.Scenario{Path: filepath.Join(src.Dir, ownFile)}, name)
	return err == nil && !slices.ContainsFunc(manifests, func(text []byte) bool { return hasKind(text, "Cluster") })
}

// flavourRank puts the default flavour first.
func flavourRank(name string) int {
	if base := path.Base(name); base == "cluster-template.yaml" || base == "default" {
		return 0
	}
	return 1
}

func hasKind(text []byte, kind string) bool {
	return regexp.MustCompile(`(?m)^kind:\s*["']?` + regexp.QuoteMeta(kind) + `\b`).Match(text)
}

// applying returns the step that applies a template, with each value that can be worked out. The step names those that it still lacks.
func (src Source) applying(name string, isFolder bool, examples []example) (string, error) {
	files := feature.Scenario{Path: filepath.Join(src.Dir, ownFile)}
	read := files.ReadFile
	if isFolder {
		read = func(name string) ([]byte, error) { return kustomize.Build(files, src.Dir, name) }
	}
	text, err := read(name)
	if err != nil {
		return "", err
	}
	defaults, err := yamlprocessor.NewSimpleProcessor().GetVariableMap(text)
	if err != nil {
		return "", err
	}
	var known map[string]string
	for _, e := range examples {
		if slices.ContainsFunc(e.kinds, func(kind string) bool { return hasKind(text, kind) }) {
			known = e.values
		}
	}
	step := fmt.Sprintf("Given I apply the template %q with:", name)
	for _, variable := range slices.Sorted(maps.Keys(defaults)) {
		if value := src.valueOf(variable, text, known); value != "" && (defaults[variable] == nil || variable == "CLUSTER_NAME") {
			step += fmt.Sprintf("\n| %s | %s |", variable, value)
		}
	}
	return step, nil
}

// valueOf returns "" for a variable whose value cannot be worked out.
func (src Source) valueOf(variable string, text []byte, known map[string]string) string {
	switch variable {
	case "CLUSTER_NAME":
		return "demo"
	case "KUBERNETES_VERSION":
		return kubernetesVersion
	}
	for _, supplied := range src.Variables {
		// CLOUD_TOKEN stands for any VENDOR_TOKEN.
		if strings.HasSuffix("_"+variable, "_"+strings.TrimPrefix(supplied, "CLOUD_")) {
			return "${" + supplied + "}"
		}
	}
	if value := src.Environment[variable]; value != "" {
		return value
	}
	// A variable that is the whole value of a field, or the first item of its list, gets what the plain cluster or machine has in a field of that name.
	for _, use := range regexp.MustCompile(`(?m)(\w+):\s*(?:[-[]\s*)?["']?\$\{`+regexp.QuoteMeta(variable)+`\}["']?\]?\s*$`).FindAllSubmatch(text, -1) {
		if value := cmp.Or(known[string(use[1])], src.Environment[string(use[1])]); value != "" {
			return value
		}
	}
	return ""
}
