// Package kustomize builds a kustomize folder from a user's files, with no network and no other program.
package kustomize

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/seatrial/seatrial/internal/source"
	"github.com/seatrial/seatrial/internal/yamltext"
)

var (
	// building guards hidesWarnings, and the schema that kustomize keeps for the whole process.
	building      sync.Mutex
	hidesWarnings bool
)

// Files are those that a build may read, named relative to one folder.
type Files interface {
	Stat(name string) (fs.FileInfo, error)
	ReadFile(name string) ([]byte, error)
}

// Build does what `kustomize build --load-restrictor LoadRestrictionsNone` does, but refuses whatever would have
// to be fetched. The names of the folder and of the files are relative to home.
func Build(from Files, home, folder string) ([]byte, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, err
	}
	root := folder
	if !filepath.IsAbs(folder) {
		root = filepath.Join(home, folder)
	}
	options := krusty.MakeDefaultOptions()
	options.Reorder, options.LoadRestrictions = krusty.ReorderOptionUnspecified, types.LoadRestrictionsNone
	files := &fileSystem{FileSystem: filesys.MakeFsInMemory(), files: from, home: home}

	building.Lock()
	defer building.Unlock()
	if stderr := os.Stderr; hidesWarnings {
		os.Stderr = nil // A write to a nil file only returns an error.
		defer func() { os.Stderr = stderr }()
	}
	built, err := krusty.MakeKustomizer(options).Run(files, root)
	if err != nil {
		return nil, cmp.Or(files.refusal, fmt.Errorf("kustomize cannot build %s: %w", folder, err))
	}
	return built.AsYaml()
}

// HideWarnings leaves the process with no os.Stderr during each later build. Kustomize warns there of each deprecated field, has no
// setting against that, and most providers use some. It is for a program whose goroutines are handed their writer, and do not look it up.
func HideWarnings() {
	building.Lock()
	defer building.Unlock()
	hidesWarnings = true
}

// fileSystem lets kustomize read Files, which are on disk or embedded. A build uses only these two methods.
type fileSystem struct {
	filesys.FileSystem
	files Files
	// home is the absolute name of the folder that their names are relative to.
	home string
	// refusal is the first reason why a file could not be used. Kustomize would say that it is missing.
	refusal error
}

func (f *fileSystem) relative(name string) string {
	name, _ = filepath.Rel(f.home, name) // Both are absolute.
	return filepath.ToSlash(name)
}

func (f *fileSystem) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	info, err := f.files.Stat(f.relative(name))
	switch {
	case err != nil:
		return "", "", err
	case info.IsDir():
		return filesys.ConfirmedDir(filepath.Clean(name)), "", nil
	}
	return filesys.ConfirmedDir(filepath.Dir(name)), filepath.Base(name), nil
}

func (f *fileSystem) ReadFile(name string) ([]byte, error) {
	if info, err := f.files.Stat(f.relative(name)); err != nil || info.IsDir() {
		return nil, errors.Join(fs.ErrNotExist, err)
	}
	text, err := f.files.ReadFile(f.relative(name))
	if err == nil {
		err = check(name, text)
	}
	f.refusal = cmp.Or(f.refusal, err)
	return text, err
}

// check refuses a file that is too much for the YAML parser, or that names something to fetch.
func check(name string, text []byte) error {
	if past := yamltext.Check(string(text)); past != nil {
		return &source.Error{Path: name, Line: past.Line, Message: past.Message}
	}
	if remote := findRemote(string(text), slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(name))); remote != nil {
		return &source.Error{Path: name, Line: remote.Line, Message: "a run fetches nothing: save what this line names, and give its path"}
	}
	return nil
}

var (
	// remoteName matches what kustomize would download or clone. A generator's file may have a key in front.
	remoteName = regexp.MustCompile(`(?i)^([^=]*=)?(git::|(https?|ssh|file):|[a-z][a-z0-9-]*@|github\.com[/:])`)
	// loadingFields are those in which a kustomization, or a built-in plugin's configuration, names something to load.
	loadingFields = []string{
		"resources", "bases", "components", "crds", "configurations", "generators", "transformers", "validators",
		"patchesStrategicMerge", "path", "paths", "files", "env", "envs", "targetFilePath",
	}
)

// findRemote returns a value that would make kustomize use the network, or nil.
func findRemote(text string, isKustomization bool) *yaml.Node {
	if !isKustomization && !strings.Contains(text, konfig.BuiltinPluginApiVersion) {
		return nil
	}
	documents, _ := (&kio.ByteReader{Reader: strings.NewReader(text), OmitReaderAnnotations: true, AnchorsAweigh: true}).Read() // Kustomize reports bad YAML.
	for _, document := range documents {
		if isKustomization || document.GetApiVersion() == konfig.BuiltinPluginApiVersion {
			if remote := remoteIn(document.YNode(), false); remote != nil {
				return remote
			}
		}
	}
	return nil
}

func remoteIn(node *yaml.Node, loaded bool) *yaml.Node {
	inline := strings.Contains(node.Value, "\n") || strings.HasPrefix(node.Value, "{")
	if loaded && (inline && findRemote(node.Value, false) != nil || !inline && remoteName.MatchString(node.Value)) {
		return node
	}
	for n, child := range node.Content {
		if node.Kind == yaml.MappingNode {
			loaded = n%2 == 1 && slices.ContainsFunc(loadingFields, func(field string) bool { return strings.EqualFold(field, node.Content[n-1].Value) })
		}
		if remote := remoteIn(child, loaded); remote != nil {
			return remote
		}
	}
	return nil
}
