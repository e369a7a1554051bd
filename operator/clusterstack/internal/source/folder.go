package source

import (
	"context"
	"errors"
	"io/fs"
	"path"
)

// ErrNoListing is why a stack cannot subscribe to a Folder.
var ErrNoListing = errors.New("releases come from a local folder, which cannot be subscribed to: set autoSubscribe to false and pin versions")

// Folder holds the assets of each release in cluster-stacks/TAG/.
type Folder struct{ FS fs.FS }

// List fails with ErrNoListing.
func (Folder) List(context.Context) ([]string, error) { return nil, ErrNoListing }

// Assets returns the files in a release's folder.
func (f Folder) Assets(_ context.Context, tag string) (map[string]Asset, error) {
	folder := path.Join("cluster-stacks", tag)
	entries, err := fs.ReadDir(f.FS, folder)
	assets := map[string]Asset{}
	for _, entry := range entries {
		assets[entry.Name()] = bounded(0, func(context.Context) ([]byte, error) {
			file, err := f.FS.Open(path.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			return drain(file)
		})
	}
	return assets, err
}
