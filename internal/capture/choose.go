package capture

import (
	"cmp"
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/seatrial/seatrial/harness/object"
)

const controlPlaneGroup = "controlplane.cluster.x-k8s.io"

// These are skipped even where a world has their CRDs. Their specs hold join tokens, files and
// variables in which no rule can tell the secrets, and only their results matter to a provider.
var (
	skippedGroups = []string{"bootstrap.cluster.x-k8s.io", controlPlaneGroup, "addons.cluster.x-k8s.io"}
	skippedKinds  = []schema.GroupKind{object.CoreKind("ClusterClass"), object.CoreKind("MachinePool")}
)

// choose keeps the objects that a world can hold. Of two with one name it keeps the later.
func (c *Capturer) choose(all []item) (*dump, error) {
	d := newDump()
	for _, it := range all {
		// The conversion would make up an empty one.
		hasSpec := len(at(it.Object, "spec")) > 0
		if err := upgrade(it); err != nil {
			return nil, err
		}
		kind := it.GroupVersionKind()
		known := c.schemaOf(kind)
		switch {
		case kind == schema.GroupVersionKind{Version: "v1", Kind: "Namespace"}:
			if it.GetDeletionTimestamp() != nil {
				d.namespacesDeleting.Insert(it.GetName())
			}
			continue
		case holdsData(it.Unstructured) && it.GetNamespace() == metav1.NamespaceSystem:
			d.notes.add("Skipped, as the API server keeps its own there", metav1.NamespaceSystem+"/"+shown(Name, it.GetName()))
			continue
		case !holdsData(it.Unstructured) && known == nil:
			d.notes.add(fmt.Sprintf("Skipped the unknown kind %s (%s)", shown(Word, it.GetKind()), shown(madeOfWords, it.GetAPIVersion())), shown(Name, it.GetName()))
			continue
		}
		if crd := c.crds[kind.GroupKind()]; crd == nil || crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
			it.SetNamespace(cmp.Or(it.GetNamespace(), metav1.NamespaceDefault))
		}
		if !isName(it.GetName()) || it.GetNamespace() != "" && !isName(it.GetNamespace()) {
			return nil, it.mistake("a %s in this document has a name or a namespace that Kubernetes does not allow", it.GetKind())
		}
		if known != nil && !hasSpec && known.needsSpec() && len(known.complaints(withoutStatus(it.Unstructured))) > 0 {
			d.partial = true
			d.notes.add("Skipped, as it has no spec", object.KeyOf(it.Unstructured).String())
			continue
		}
		if it.moved() {
			d.undoMovePause(it.Unstructured)
		}
		if known != nil {
			for _, path := range known.prune(it.Unstructured) {
				d.notes.addKey("Dropped fields that the CRD of "+it.GetKind()+" lacks", path)
			}
		}
		quoteConditions(it.Unstructured)
		if key := object.KeyOf(it.Unstructured); d.objects[key] != nil {
			d.notes.add("Took the last of several copies", key.String())
		}
		d.objects[object.KeyOf(it.Unstructured)] = it.Unstructured
	}
	return d, nil
}

func isName(text string) bool { return len(validation.IsDNS1123Subdomain(text)) == 0 }

// schemaOf returns nil for a kind that is not to be restored.
func (c *Capturer) schemaOf(kind schema.GroupVersionKind) *kindSchema {
	if slices.Contains(skippedGroups, kind.Group) || slices.Contains(skippedKinds, kind.GroupKind()) || c.schemas[kind] == nil {
		return nil
	}
	return c.schemas[kind]()
}

// quoteConditions undoes YAML's reading of an unquoted True or False as a boolean.
func quoteConditions(o *unstructured.Unstructured) {
	for _, condition := range objectsIn(at(o.Object, "status")["conditions"]) {
		if flag, isFlag := condition["status"].(bool); isFlag {
			condition["status"] = map[bool]string{true: "True", false: "False"}[flag]
		}
	}
}

// undoMovePause takes back the pause under which clusterctl move saves a cluster. It refuses one that is paused already.
func (d *dump) undoMovePause(o *unstructured.Unstructured) {
	if isCore(o) && o.GetKind() == "Cluster" && object.Flag(o, "spec", "paused") {
		unstructured.RemoveNestedField(o.Object, "spec", "paused")
		d.notes.add("Unpaused, as the pause was clusterctl move's own", object.KeyOf(o).String())
	}
	if conditions, ok := at(o.Object, "status")["conditions"].([]any); ok {
		at(o.Object, "status")["conditions"] = slices.DeleteFunc(conditions, func(condition any) bool {
			fields, _ := condition.(Fields)
			return fields["type"] == "Paused"
		})
	}
}
