package capture

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/clock"
)

var (
	keptMetadata = []string{"name", "namespace", "labels", "annotations", "finalizers", "ownerReferences", "deletionTimestamp"}
	// Only the annotations that controllers here act on are kept. Tools put whole objects into others, credentials and all.
	keptAnnotation = regexp.MustCompile(`^[^/]*\b(x-k8s\.io|gardener\.cloud|openshift\.io)/`)
	// kubeadmHook would hold a Machine's deletion for ever, as no kubeadm control plane runs to remove it.
	kubeadmHook = clusterv1.PreTerminateDeleteHookAnnotationPrefix + "/kcp-cleanup"
)

// tidy removes what the API server makes anew, and what means nothing in virtual time.
func (d *dump) tidy(o *unstructured.Unstructured) {
	metadata, status := at(o.Object, "metadata"), at(o.Object, "status")
	maps.DeleteFunc(metadata, func(name string, _ any) bool { return !slices.Contains(keptMetadata, name) })
	d.dropAnnotations(o.Object)
	start := clock.Start().Format(time.RFC3339)
	if o.GetDeletionTimestamp() != nil && len(o.GetFinalizers()) > 0 {
		metadata["deletionTimestamp"] = start
	} else {
		delete(metadata, "deletionTimestamp")
	}

	for _, name := range []string{"observedGeneration", "lastUpdated", "deprecated", "nodeInfo"} {
		delete(status, name)
	}
	conditions, _ := status["conditions"].([]any)
	for _, each := range conditions {
		condition, _ := each.(Fields)
		maps.DeleteFunc(condition, func(name string, value any) bool {
			return name == "lastTransitionTime" || name == "observedGeneration" || value == ""
		})
		// YAML reads an unquoted True as a boolean.
		if flag, ok := condition["status"].(bool); ok {
			condition["status"] = map[bool]string{true: "True", false: "False"}[flag]
		}
	}
	walk(status, "", func(_, text string) string {
		if _, err := time.Parse(time.RFC3339, text); err == nil {
			return start
		}
		return text
	})
	dropNulls(o.Object)
}

// dropAnnotations looks at every depth, since templates have metadata too.
func (d *dump) dropAnnotations(fields Fields) {
	annotations := at(fields, "annotations")
	for name, value := range annotations {
		if text, _ := value.(string); !keptAnnotation.MatchString(name) || strings.ContainsAny(text, "{\n") || name == kubeadmHook {
			d.note("Dropped annotations", name)
			delete(annotations, name)
		}
	}
	if len(annotations) == 0 {
		delete(fields, "annotations")
	}
	for name := range fields {
		d.dropAnnotations(at(fields, name))
	}
}

func dropNulls(fields Fields) {
	for name, value := range fields {
		if dropNulls(at(fields, name)); value == nil {
			delete(fields, name)
		}
	}
}
