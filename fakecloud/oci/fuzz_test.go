package oci_test

import (
	"encoding/base64"
	"testing"

	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/oci"
)

func FuzzHandlers(f *testing.F) {
	ft.Fuzz(f, func(_ *testing.T, w *ft.World) ft.Target {
		api := oci.New(w.Cloud, oci.Options{BasicAuth: true})
		for _, tag := range []string{"a", "b", "c"} {
			api.Publish(tag, map[string][]byte{"metadata.yaml": []byte(tag)})
		}
		name, password := api.NewUser()
		return ft.Target{Handler: api.Handler(), Authorization: "Basic " + base64.StdEncoding.EncodeToString([]byte(name+":"+password)),
			Words: map[string]string{"repository": oci.Repository}}
	}, `
GET /v2/<repository>/tags/list?n=1&last=a
GET /v2/<repository>/manifests/a Accept: application/vnd.oci.image.manifest.v1+json ; GET /v2/<repository>/blobs/<.digest>`, `
GET /token?scope=repository:<repository>:pull
HEAD /v2/<repository>/manifests/b
`)
}
