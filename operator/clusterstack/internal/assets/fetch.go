package assets

import (
	"context"
	"errors"
	"fmt"

	chart "helm.sh/helm/v4/pkg/chart/v2"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

const metadataFile = "metadata.yaml"

// Defect is a fault in what was published, as opposed to a failure to fetch it.
type Defect struct {
	File string
	Err  error
}

func (d *Defect) Error() string { return d.File + ": " + d.Err.Error() }

// InChart reports whether the file at fault is a chart.
func (d *Defect) InChart() bool { return d.File != metadataFile }

var errMissing = errors.New("the release has no such asset")

// Bundle is what installing a release needs.
type Bundle struct {
	KubernetesVersion string

	series version.Series
	chart  *chart.Chart
}

// Fetch reads the metadata and the class chart, and checks that the addon chart
// is there. It fails with a *Defect, or with the source's own error.
func Fetch(ctx context.Context, files map[string]source.Asset, release version.Release) (*Bundle, error) {
	text, err := read(ctx, files, metadataFile)
	if err != nil {
		return nil, err
	}
	meta, err := parseMetadata(text)
	if err != nil {
		return nil, &Defect{metadataFile, err}
	}
	if addon := fmt.Sprintf("%s-cluster-addon-%s.tgz", release.Series, meta.addon); files[addon] == nil {
		return nil, &Defect{addon, errMissing}
	}
	class := fmt.Sprintf("%s-cluster-class-%s.tgz", release.Series, release.Version)
	archive, err := read(ctx, files, class)
	if err != nil {
		return nil, err
	}
	loaded, err := loadChart(archive)
	if err != nil {
		return nil, &Defect{class, err}
	}
	return &Bundle{KubernetesVersion: meta.kubernetes, series: release.Series, chart: loaded}, nil
}

func read(ctx context.Context, files map[string]source.Asset, name string) ([]byte, error) {
	if files[name] == nil {
		return nil, &Defect{name, errMissing}
	}
	data, err := files[name](ctx)
	if errors.Is(err, source.ErrTooLarge) {
		return nil, &Defect{name, err}
	}
	return data, err
}

type metadata struct {
	kubernetes string
	addon      version.Version
}

func parseMetadata(text []byte) (metadata, error) {
	var file struct {
		Versions struct {
			ClusterStack, Kubernetes string
			Components               struct{ ClusterAddon, NodeImage string }
		}
	}
	if err := yaml.Unmarshal(text, &file); err != nil {
		return metadata{}, err
	}
	versions := file.Versions
	if versions.Kubernetes == "" {
		return metadata{}, errors.New("versions.kubernetes is missing")
	}
	if _, err := version.Parse(versions.ClusterStack); err != nil {
		return metadata{}, fmt.Errorf("versions.clusterStack: %w", err)
	}
	if _, err := version.Parse(versions.Components.NodeImage); err != nil {
		return metadata{}, fmt.Errorf("versions.components.nodeImage: %w", err)
	}
	addon, err := version.Parse(versions.Components.ClusterAddon)
	if err != nil {
		return metadata{}, fmt.Errorf("versions.components.clusterAddon: %w", err)
	}
	return metadata{versions.Kubernetes, addon}, nil
}
