package live

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/harness/runner"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/steps"
)

const played = `Feature: f
  Scenario: s
    Given a Linode cluster "demo"
    When I delete Cluster "demo"
`

const saved = `Feature: A live world

  Scenario: The steps so far
    Given a Linode cluster "demo"
    # This failed:
    # * the cloud has no load balancers
    When I patch Cluster "demo" with:
      """
      metadata:
        labels: {a: b}
      """
    * the cloud has received in order:
      | create load balancer |
    Then LinodeCluster "demo" has condition Paused=True
`

func TestAWorldStaysUpForStepsAndOtherPrograms(t *testing.T) {
	t.Chdir(t.TempDir())
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.WriteFile("played.feature", []byte(played), 0o600))
	in, keyboard, err := os.Pipe()
	check(err)
	screen, out, err := os.Pipe()
	check(err)
	ended := make(chan string, 1)
	go func() {
		failed, err := Run(t.Context(), steps.NewEngine(steps.Options{Kits: kits.All()}), Options{"played.feature:3", runner.Settings{Seed: 1}}, in, out)
		ended <- fmt.Sprint(failed, err, out.Close())
	}()
	lines := bufio.NewScanner(screen)
	// say types a text, and returns the rest of the next line that has the expected one.
	say := func(text, expected string) string {
		t.Helper()
		_, err := keyboard.WriteString(text)
		check(err)
		for lines.Scan() {
			if _, rest, found := strings.Cut(lines.Text(), expected); found {
				return rest
			}
			if strings.Contains(lines.Text(), "Failed at") && !strings.HasPrefix(expected, "expected") {
				t.Fatalf("%q failed", text)
			}
		}
		t.Fatalf("%q never came: %s", expected, <-ended)
		return ""
	}
	kubeconfig, cloud := say("", "kubeconfig: "), say("", "Linode cloud: ")

	say("the cloud has no load balancers\n", "expected: no")
	say("the clod has 1 server\n", "unknown step")
	say("When I patch Cluster \"demo\" with:\nmetadata:\n  labels: {a: b}\n\n", "  ok")
	say("the cloud has received in order:\n| create load balancer |\n\n", "  ok")

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, cloud+"/v4/nodebalancers", nil)
	check(err)
	request.Header.Set("Authorization", "Bearer "+say("show token=${CLOUD_TOKEN}\n", "token="))
	reply, err := http.DefaultClient.Do(request)
	check(err)
	if check(reply.Body.Close()); reply.StatusCode != http.StatusOK {
		t.Errorf("the cloud answered %s", reply.Status)
	}

	// The operator answers an outside write with no step to prompt it.
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	check(err)
	clusters := dynamic.NewForConfigOrDie(config).
		Resource(schema.GroupVersionResource{Group: "infrastructure.cluster.x-k8s.io", Version: "v1alpha2", Resource: "linodeclusters"}).Namespace("default")
	paused, err := clusters.Patch(t.Context(), "demo", types.MergePatchType, []byte(`{"metadata":{"annotations":{"cluster.x-k8s.io/paused":""}}}`), metav1.PatchOptions{})
	check(err)
	watch, err := clusters.Watch(t.Context(), metav1.ListOptions{ResourceVersion: paused.GetResourceVersion(), TimeoutSeconds: new(int64(120))})
	check(err)
	event := <-watch.ResultChan()
	watch.Stop()
	answered, _ := event.Object.(*unstructured.Unstructured)
	if condition, _ := object.FindCondition(answered, "Paused"); condition.Status != "True" {
		t.Errorf("after the pause came %v", event)
	}
	say("Then LinodeCluster \"demo\" has condition Paused=True\n", "  ok")

	say("save played.feature\n", "exists already")
	say("save saved.feature\n", "Saved")
	if text, err := os.ReadFile("saved.feature"); err != nil || string(text) != saved {
		t.Errorf("it saved %s, %v", text, err)
	}
	check(keyboard.Close())
	if got := <-ended; got != "true <nil> <nil>" {
		t.Errorf("it ended with %s, want the failure reported and no error", got)
	}
	if _, err := os.Stat(filepath.Dir(kubeconfig)); err == nil {
		t.Error("the kubeconfig's folder is still there")
	}
}

func TestTabAddsWhatIsCertainAndThenLists(t *testing.T) {
	complete := func(typed string) []string {
		return slices.DeleteFunc([]string{"the cloud ", "the clock "}, func(s string) bool { return !strings.HasPrefix(s, typed) })
	}
	for line, want := range map[string]string{
		"Given the c": "Given the clo[]", "the clo": "the clo[cloud clock]", "the clou": "the cloud []", "other": "other[]",
	} {
		if longer, choices := extend(line, complete); fmt.Sprintf("%s%v", longer, choices) != want {
			t.Errorf("%q: got %q and %v, want %s", line, longer, choices, want)
		}
	}
}
