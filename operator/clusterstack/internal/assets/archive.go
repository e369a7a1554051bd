package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
)

const (
	maxUnpackedBytes = 32 << 20
	maxNesting       = 5
)

var errTooLarge = fmt.Errorf("the chart unpacks to more than %d MiB", maxUnpackedBytes>>20)

// loadChart measures the archive first: Helm's own limit is a global, and starts afresh for each subchart.
func loadChart(archive []byte) (*chart.Chart, error) {
	if err := new(meter).measure(bytes.NewReader(archive), 0); err != nil {
		return nil, err
	}
	return loader.LoadArchive(bytes.NewReader(archive))
}

// meter counts the bytes that come out of gzip, and those that files claim to
// have. A sparse file claims more than it holds, and a header holds more than it claims.
type meter struct{ unzipped, claimed int64 }

func (m *meter) Write(p []byte) (int, error) {
	m.unzipped += int64(len(p))
	if m.unzipped > maxUnpackedBytes {
		return 0, errTooLarge
	}
	return len(p), nil
}

func (m *meter) measure(archive io.Reader, depth int) error {
	if depth > maxNesting {
		return fmt.Errorf("the chart has archives nested more than %d deep", maxNesting)
	}
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return err
	}
	for files := tar.NewReader(io.TeeReader(unzipped, m)); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if header.Size > maxUnpackedBytes-m.claimed {
			return errTooLarge
		}
		m.claimed += max(header.Size, 0)
		// Helm tidies a name in this way before it looks for subcharts.
		if name := path.Clean(strings.ReplaceAll(header.Name, `\`, "/")); path.Ext(name) == ".tgz" && !header.FileInfo().IsDir() {
			if err := m.measure(files, depth+1); err != nil {
				return err
			}
		}
	}
}
