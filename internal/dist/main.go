// Command dist writes a local clusterctl repository, with a provider for each cloud.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/templates"
)

const metadataFile = "metadata.yaml"

var clouds = []string{"linode", "stackit"}

// release says what to write, and where.
type release struct{ version, image, config, out string }

func main() {
	var r release
	flag.StringVar(&r.version, "version", "", "the release, such as v0.1.0")
	flag.StringVar(&r.image, "image", "", "the manager's image, with its tag")
	flag.StringVar(&r.config, "config", "operator/config", "the folder of the operator's manifests")
	flag.StringVar(&r.out, "out", "dist", "the folder to write to")
	flag.Parse()
	if err := r.write(); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func (r release) write() error {
	metadata, err := templates.FS.ReadFile(metadataFile)
	if err != nil {
		return err
	}
	if err := checkVersion(r.version, metadata); err != nil {
		return err
	}
	for _, cloud := range clouds {
		components, errComponents := r.components(cloud)
		own, errOwn := fs.Sub(templates.FS, cloud)
		if err := errors.Join(errComponents, errOwn); err != nil {
			return err
		}
		folder := filepath.Join(r.out, "infrastructure-"+cloud, r.version)
		if err := errors.Join(
			os.RemoveAll(folder), os.CopyFS(folder, own),
			os.WriteFile(filepath.Join(folder, metadataFile), metadata, 0o644),
			os.WriteFile(filepath.Join(folder, "infrastructure-components.yaml"), components, 0o644),
		); err != nil {
			return err
		}
	}
	return nil
}

// checkVersion refuses what clusterctl would, when someone came to install it.
func checkVersion(text string, metadata []byte) error {
	type series struct{ Major, Minor uint }
	var known struct{ ReleaseSeries []series }
	if err := yaml.Unmarshal(metadata, &known); err != nil {
		return err
	}
	v, err := version.ParseSemantic(text)
	if err != nil || text[0] != 'v' {
		return fmt.Errorf("%q is not a version such as v0.1.0", text)
	}
	if !slices.Contains(known.ReleaseSeries, series{v.Major(), v.Minor()}) {
		return fmt.Errorf("templates/%s has no release series %d.%d: add it", metadataFile, v.Major(), v.Minor())
	}
	return nil
}
