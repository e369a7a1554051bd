package github_test

import (
	"testing"

	"github.com/seatrial/seatrial/fakecloud/github"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func FuzzHandlers(f *testing.F) {
	ft.Fuzz(f, func(_ *testing.T, w *ft.World) ft.Target {
		api := github.New(w.Cloud)
		for _, tag := range []string{"a", "b", "c"} {
			api.Publish(github.Release{Tag: tag, Draft: tag == "c", Assets: map[string][]byte{"metadata.yaml": []byte(tag)}})
		}
		return ft.Target{Handler: api.Handler(), Authorization: "Bearer " + api.NewToken(),
			Words: map[string]string{"repository": github.Owner + "/" + github.Repository}}
	}, `
GET /repos/<repository>
GET /repos/<repository>/releases?per_page=1&page=2
GET /repos/<repository>/releases/tags/a`, `
GET /repos/<repository>/releases/assets/2 Accept: application/octet-stream
`)
}
