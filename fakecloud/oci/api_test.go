package oci_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/content/memory"
	"oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/oci"
)

func TestTheManualListsEveryRoute(t *testing.T) {
	ft.CheckManual(t, oci.New(fakecloud.New(fakecloud.Options{}), oci.Options{}).Routes())
}

type fixture struct {
	*ft.World
	*oci.API
	t    *testing.T
	user auth.Credential
}

func start(t *testing.T, options oci.Options) fixture {
	f := fixture{World: ft.NewWorld(t, fakecloud.Options{Seed: 1}), t: t}
	f.API = oci.New(f.Cloud, options)
	f.user.Username, f.user.Password = f.NewUser()
	return f
}

func (f fixture) open(path string, user auth.Credential) *remote.Repository {
	host := strings.TrimPrefix(ft.OK(f.URL())(f.t), "http://")
	repository := ft.OK(remote.NewRepository(host + "/" + path))(f.t)
	repository.PlainHTTP = true
	repository.Client = &auth.Client{
		Client: &http.Client{Transport: &http.Transport{}}, Cache: auth.NewCache(), Credential: auth.StaticCredential(host, user),
	}
	return repository
}

func TestOrasPullsAReleaseWithEitherKindOfAuthentication(t *testing.T) {
	for _, options := range []oci.Options{{}, {BasicAuth: true}} {
		f := start(t, options)
		f.Publish("v1", map[string][]byte{"replaced": nil})
		f.Publish("v1", map[string][]byte{"metadata.yaml": []byte("text"), "s-cluster-class-v1.tgz": []byte("chart")})
		pulled, repository := memory.New(), f.open(oci.Repository, f.user)
		root := ft.OK(oras.Copy(t.Context(), repository, "v1", pulled, "", oras.DefaultCopyOptions))(t)

		var manifest ocispec.Manifest
		ft.NoError(t, json.Unmarshal(ft.OK(content.FetchAll(t.Context(), repository, root))(t), &manifest))
		ft.Equal(t, manifest.ArtifactType, "application/vnd.scs.cluster-stacks.v1")
		ft.Equal(t, manifest.Config.Digest, ocispec.DescriptorEmptyJSON.Digest)
		var layers []string
		for _, layer := range manifest.Layers {
			layers = append(layers, layer.Annotations[ocispec.AnnotationTitle], layer.MediaType, string(ft.OK(content.FetchAll(t.Context(), pulled, layer))(t)))
		}
		ft.Equal(t, layers, []string{
			"metadata.yaml", "application/vnd.scs.metadata.layer.v1+yaml", "text",
			"s-cluster-class-v1.tgz", "application/vnd.scs.cluster-class.v1.tar+gzip", "chart",
		})

		wrong := auth.Credential{Username: f.user.Username, Password: "mistyped"}
		ft.Fails(t, ft.Err(registry.Tags(t.Context(), f.open(oci.Repository, wrong))), "401", "unauthorized")
	}
}

func TestTagsComeSortedAndInPages(t *testing.T) {
	f := start(t, oci.Options{})
	for _, tag := range []string{"c", "a", "d", "b"} {
		f.Publish(tag, nil)
	}
	repository := f.open(oci.Repository, f.user)
	pages := func(after string) (got [][]string) {
		ft.NoError(t, repository.Tags(t.Context(), after, func(page []string) error {
			got = append(got, page)
			return nil
		}))
		return got
	}
	ft.Equal(t, pages(""), [][]string{{"a", "b", "c", "d"}})
	repository.TagListPageSize = 3
	ft.Equal(t, pages(""), [][]string{{"a", "b", "c"}, {"d"}})
	f.SetPageSize(2)
	ft.Equal(t, pages("a"), [][]string{{"b", "c"}, {"d"}})
	f.LastCallWas("list release")
}

func TestATokenLastsFiveMinutesAndStaysOutOfTheLog(t *testing.T) {
	f := start(t, oci.Options{})
	repository := f.open(oci.Repository, f.user)
	tokensAfter := func(d time.Duration) (issued int) {
		f.Pass(d)
		ft.OK(registry.Tags(t.Context(), repository))(t)
		for _, call := range f.Calls() {
			if call.Kind == fakecloud.Token {
				ft.Contains(t, string(call.Reply), `"token":"[redacted]"`)
				issued++
			}
		}
		return issued
	}
	ft.Equal(t, []int{tokensAfter(0), tokensAfter(299 * time.Second), tokensAfter(time.Second)}, []int{1, 1, 2})
}

func TestRefusalsCarryTheRegistrysCodes(t *testing.T) {
	f := start(t, oci.Options{})
	repository := f.open(oci.Repository, f.user)
	ft.Fails(t, ft.Err(registry.Tags(t.Context(), f.open("example/other", f.user))), "404", "name unknown")

	_, _, err := repository.FetchReference(t.Context(), "v1")
	ft.Fails(t, err, "not found")
	ft.Contains(t, string(f.LastCall().Reply), "MANIFEST_UNKNOWN")
	ft.Fails(t, ft.Err(content.FetchAll(t.Context(), repository, ocispec.DescriptorEmptyJSON)), "not found")
	ft.Contains(t, string(f.LastCall().Reply), "BLOB_UNKNOWN")

	for status, code := range map[int]string{http.StatusForbidden: "denied", http.StatusTooManyRequests: "toomanyrequests"} {
		f.Inject(fakecloud.Fault{Status: status, Times: 1})
		ft.Fails(t, ft.Err(registry.Tags(t.Context(), repository)), code)
	}
}

func (f fixture) ping(user auth.Credential) error {
	repository := f.open(oci.Repository, user)
	host := ft.OK(remote.NewRegistry(repository.Reference.Registry))(f.t)
	host.PlainHTTP, host.Client = true, repository.Client
	return host.Ping(f.t.Context())
}

func TestTheVersionCheckLeadsAClientThroughSigningIn(t *testing.T) {
	for _, options := range []oci.Options{{}, {BasicAuth: true}} {
		f := start(t, options)
		ft.NoError(t, f.ping(f.user))
		ft.Equal(t, f.Calls()[0].Status, http.StatusUnauthorized)
		ft.Fails(t, f.ping(auth.Credential{Username: f.user.Username, Password: "mistyped"}), "401")
	}
}

func TestAnAnonymousTokenPassesTheVersionCheckAndCannotPull(t *testing.T) {
	f := start(t, oci.Options{})
	ft.NoError(t, f.ping(auth.EmptyCredential))
	ft.Fails(t, ft.Err(registry.Tags(t.Context(), f.open(oci.Repository, auth.EmptyCredential))), "/tags/list", "401")
}
