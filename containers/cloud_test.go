package containers_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/containers"
	"github.com/seatrial/seatrial/internal/imagetest"
)

func ExampleStartCloud() {
	cloud, err := containers.StartCloud(context.Background(), containers.CloudImage)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = cloud.Close() }()
	fmt.Println(cloud.URL, cloud.Env["LINODE_TOKEN"])
}

func TestTheCloudServesFromAContainerUntilItIsClosed(t *testing.T) {
	g, image := gomega.NewWithT(t), imagetest.Build(t, "cloud")
	cloud, err := containers.StartCloud(t.Context(), image)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	create := func(token string) (*http.Response, error) {
		request, err := http.NewRequest(http.MethodPost, cloud.URL+"/v4/nodebalancers", strings.NewReader(`{"region": "us-ord"}`))
		if err != nil {
			return nil, err
		}
		request.Header.Set("Authorization", "Bearer "+token)
		return http.DefaultClient.Do(request)
	}
	func() {
		defer func() { g.Expect(cloud.Close()).To(gomega.Succeed()) }()
		g.Expect(cloud.URL).To(gomega.HavePrefix("http://127.0.0.1:"))
		g.Expect(cloud.Env["STACKIT_SERVICE_ACCOUNT_KEY"]).To(gomega.MatchRegexp(`(?s)^\{.*privateKey.*\}$`))
		g.Expect(create(cloud.Env["LINODE_TOKEN"])).To(gomega.HaveHTTPStatus(http.StatusOK)) //nolint:bodyclose // It ends with the container.
		g.Expect(create("not the token")).To(gomega.HaveHTTPStatus(http.StatusUnauthorized)) //nolint:bodyclose // Likewise.
	}()

	_, err = containers.StartCloud(t.Context(), image+"-not-built")
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("build or pull it first")))
}

func TestNoDockerIsSaidPlainly(t *testing.T) {
	t.Setenv("DOCKER_HOST", "unix://"+filepath.Join(t.TempDir(), "none"))
	_, err := containers.StartCloud(t.Context(), containers.CloudImage)
	gomega.NewWithT(t).Expect(err).To(gomega.MatchError(containers.ErrNoDocker))
}
