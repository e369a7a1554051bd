package source

import (
	"context"
	"errors"
	"fmt"
	"io"
)

const (
	// MaxAssetBytes is the size of the largest asset that is read.
	MaxAssetBytes = 8 << 20
	// maxPages ends a listing that would go on for ever.
	maxPages = 100
)

var (
	// ErrMisconfigured is the cause of every failure of a source that lacks a setting.
	ErrMisconfigured = errors.New("the release source is not configured")
	// ErrCapped comes with the tags of a listing that ended early. They are the most recently published.
	ErrCapped = errors.New("the source lists only its most recent releases")
	// ErrTooLarge is the cause of the failure to read an asset of over MaxAssetBytes.
	ErrTooLarge = fmt.Errorf("over the limit of %d MiB", MaxAssetBytes>>20)
)

// Source is a place where releases are published. It is safe for concurrent use.
type Source interface {
	// List returns every published tag, whether or not it names a release, or some of them and ErrCapped.
	List(ctx context.Context) ([]string, error)
	// Assets returns the files of one release, by name, without reading them.
	Assets(ctx context.Context, tag string) (map[string]Asset, error)
}

// Asset reads one file of a release.
type Asset func(context.Context) ([]byte, error)

// bounded refuses an asset by the size it claims, and again by the size it has.
func bounded(size int64, read Asset) Asset {
	return func(ctx context.Context) ([]byte, error) {
		if size > MaxAssetBytes {
			return nil, ErrTooLarge
		}
		data, err := read(ctx)
		if len(data) > MaxAssetBytes {
			return nil, ErrTooLarge
		}
		return data, err
	}
}

// drain reads just enough for bounded to judge, and closes the body.
func drain(body io.ReadCloser) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, MaxAssetBytes+1))
	return data, errors.Join(err, body.Close())
}

// Misconfigured is a source that fails with this explanation. It lets the
// controllers go on with the work that needs no source.
type Misconfigured string

// List fails.
func (m Misconfigured) List(context.Context) ([]string, error) { return nil, m.err() }

// Assets fails.
func (m Misconfigured) Assets(context.Context, string) (map[string]Asset, error) { return nil, m.err() }

func (m Misconfigured) err() error { return fmt.Errorf("%w: %s", ErrMisconfigured, string(m)) }
