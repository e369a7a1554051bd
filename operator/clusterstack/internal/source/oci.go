package source

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/cloud"
)

const maxManifestBytes = 4 << 20

// OCI holds the settings of clusterstack.OCI.
type OCI struct {
	Repository, Registry            string
	Username, Password, AccessToken string
	PlainHTTP                       bool
}

type ociSource struct {
	caller     *caller
	repository *remote.Repository
}

// NewOCI makes no request. The options must have their defaults.
func NewOCI(shared operator.Options, settings OCI) Source {
	repository, err := remote.NewRepository(settings.Repository)
	if err != nil {
		return Misconfigured("the OCI repository (OCI_REPOSITORY) must be host[:port]/path, with no scheme")
	}
	calls := cloud.NewCaller(shared, "oci", explainOCI)
	repository.PlainHTTP, repository.TagListMaxPages = settings.PlainHTTP, maxPages
	repository.Client = &auth.Client{
		Client: &http.Client{Transport: calls.Transport()},
		Cache:  auth.NewCache(),
		Credential: auth.StaticCredential(cmp.Or(settings.Registry, repository.Reference.Registry), auth.Credential{
			Username: settings.Username, Password: settings.Password,
			AccessToken: base64.StdEncoding.EncodeToString([]byte(settings.AccessToken)),
		}),
	}
	return &ociSource{&caller{calls: calls, clock: shared.Clock}, repository}
}

func (s *ociSource) List(ctx context.Context) ([]string, error) {
	return call(ctx, s.caller, listReleases, func(ctx context.Context) (tags []string, err error) {
		err = s.repository.Tags(ctx, "", func(page []string) error {
			tags = append(tags, page...)
			return nil
		})
		return tags, err
	})
}

func (s *ociSource) Assets(ctx context.Context, tag string) (map[string]Asset, error) {
	manifest, err := call(ctx, s.caller, getRelease, func(ctx context.Context) (manifest ocispec.Manifest, err error) {
		descriptor, body, err := s.repository.FetchReference(ctx, tag)
		if err != nil {
			return manifest, err
		}
		data, err := verify(body, descriptor, maxManifestBytes)
		if err == nil {
			err = json.Unmarshal(data, &manifest)
		}
		return manifest, err
	})
	if err != nil {
		return nil, err
	}
	assets := map[string]Asset{}
	for _, layer := range manifest.Layers {
		if title := layer.Annotations[ocispec.AnnotationTitle]; title != "" {
			assets[title] = bounded(layer.Size, s.layer(layer))
		}
	}
	return assets, nil
}

func (s *ociSource) layer(descriptor ocispec.Descriptor) Asset {
	return func(ctx context.Context) ([]byte, error) {
		return call(ctx, s.caller, getAsset, func(ctx context.Context) ([]byte, error) {
			if err := descriptor.Digest.Validate(); err != nil {
				return nil, err
			}
			body, err := s.repository.Blobs().Fetch(ctx, descriptor)
			if err != nil {
				return nil, err
			}
			return verify(body, descriptor, MaxAssetBytes)
		})
	}
}

// verify reads a body, checks its size and digest, and closes it.
func verify(body io.ReadCloser, descriptor ocispec.Descriptor, limit int64) ([]byte, error) {
	defer func() { _ = body.Close() }() // The digest shows whether all of it came.
	if descriptor.Size > limit {
		return nil, fmt.Errorf("it is over the limit of %d MiB", limit>>20)
	}
	return content.ReadAll(body, descriptor)
}

func explainOCI(body []byte) string {
	var refusal struct{ Errors errcode.Errors }
	if json.Unmarshal(body, &refusal) != nil || len(refusal.Errors) == 0 {
		return ""
	}
	return refusal.Errors[0].Code + ": " + refusal.Errors[0].Message
}
