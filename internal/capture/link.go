package capture

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
)

const infrastructureGroup = "infrastructure.cluster.x-k8s.io"

// link makes the references between objects hold, though some were skipped or never dumped.
func (d *dump) link(outdated []object.Key) {
	for _, o := range d.sorted() {
		if o.GroupVersionKind().Group == infrastructureGroup {
			d.addOwners(o)
		}
	}
	addMachineSets(d)
	noteMachineCounts(d)
	for _, o := range d.ofCore("Machine", "MachineSet", "MachineDeployment") {
		machine := machineIn(o)
		if bootstrap := at(machine.Object, "spec", "bootstrap"); bootstrap["configRef"] != nil {
			// A Machine that has no data yet goes on waiting. Two templates stay different, or a rollout would end.
			if bootstrap["dataSecretName"] = object.Text(machine, "spec", "bootstrap", "dataSecretName"); o != machine {
				bootstrap["dataSecretName"] = object.Text(machine, "spec", "bootstrap", "configRef", "name")
			}
			d.dropReference(o, bootstrap, "configRef")
		}
		if slices.Contains(outdated, object.KeyOf(o)) {
			markOutdated(o)
		}
		if infrastructure, ok := object.Infrastructure(machine); ok {
			d.addCluster(o.GetNamespace(), object.Text(o, "spec", "clusterName"), infrastructure)
			infrastructure.Namespace = o.GetNamespace()
			d.need(infrastructure)
		}
	}
	for _, o := range d.ofCore("Cluster") {
		if infrastructure, ok := object.Infrastructure(o); ok {
			d.need(infrastructure)
			d.dropReference(o, at(o.Object, "spec"), "controlPlaneRef")
		}
	}
	for _, o := range d.ofCore("MachineHealthCheck") {
		if template := (&unstructured.Unstructured{Object: at(o.Object, "spec", "remediation", "templateRef")}); template.Object != nil {
			d.need(object.NewKey(template.GroupVersionKind().GroupKind(), o.GetNamespace(), object.Text(template, "name")))
		}
	}
	for _, o := range d.objects {
		d.dropLostOwners(o)
	}
}

// machineIn returns a Machine itself, or the template of a set of them.
func machineIn(o *unstructured.Unstructured) *unstructured.Unstructured {
	if o.GetKind() == "Machine" {
		return o
	}
	return &unstructured.Unstructured{Object: at(o.Object, "spec", "template")}
}

func (d *dump) dropReference(o *unstructured.Unstructured, fields Fields, name string) {
	if fields[name] != nil {
		delete(fields, name)
		d.notes.add("Dropped references to skipped kinds", name+" of each "+o.GetKind())
	}
}

func (d *dump) need(key object.Key) {
	if d.objects[key] == nil {
		d.partial = true
		d.notes.add("Named but not in the dump, so expect less to be ready", key.String())
	}
}

// owners returns the owner references of an object, to edit in place, and whom each names.
func owners(o *unstructured.Unstructured) (references []Fields, keys []object.Key) {
	list, _ := at(o.Object, "metadata")["ownerReferences"].([]any)
	for _, each := range list {
		fields, _ := each.(Fields)
		reference := &unstructured.Unstructured{Object: fields}
		kind := schema.FromAPIVersionAndKind(reference.GetAPIVersion(), reference.GetKind()).GroupKind()
		references, keys = append(references, fields), append(keys, object.NewKey(kind, o.GetNamespace(), object.Text(reference, "name")))
	}
	return references, keys
}

// addOwners makes up the Cluster or the Machine of an infrastructure object that was dumped alone. The operator would wait for it.
func (d *dump) addOwners(o *unstructured.Unstructured) {
	_, keys := owners(o)
	for _, owner := range keys {
		switch cluster := object.ClusterName(o); {
		case owner.GroupKind() == object.CoreKind("Cluster") && strings.HasSuffix(o.GetKind(), "Cluster"):
			d.addStandIn(owner, Fields{"spec": Fields{"infrastructureRef": referenceTo(object.KeyOf(o))}})
		case owner.GroupKind() == object.CoreKind("Machine") && cluster != "":
			machine := Fields{"spec": Fields{
				"clusterName": cluster, "infrastructureRef": referenceTo(object.KeyOf(o)), "bootstrap": Fields{"dataSecretName": owner.Name},
			}}
			if d.addStandIn(owner, machine) {
				d.objects[owner].SetLabels(o.GetLabels())
			}
		}
	}
}

// addCluster makes up the Cluster of machines that were dumped alone. Its infrastructure is named as providers' templates do.
func (d *dump) addCluster(namespace, name string, machine object.Key) {
	kind := strings.TrimSuffix(strings.TrimSuffix(machine.Kind, clusterv1.TemplateSuffix), "Machine") + "Cluster"
	infrastructure := object.Key{Group: machine.Group, Kind: kind, Name: name}
	d.addStandIn(object.ClusterKey(namespace, name), Fields{"spec": Fields{"infrastructureRef": referenceTo(infrastructure)}})
}

func referenceTo(key object.Key) Fields {
	return Fields{"apiGroup": key.Group, "kind": key.Kind, "name": key.Name}
}

// addStandIn adds an object of the core group or of Cluster API's, unless the dump has it.
func (d *dump) addStandIn(key object.Key, content Fields) bool {
	if d.objects[key] != nil || !isName(key.Name) || !isName(key.Namespace) {
		return false
	}
	o := &unstructured.Unstructured{Object: content}
	o.SetAPIVersion("v1")
	if key.Group != "" {
		o.SetAPIVersion(clusterv1.GroupVersion.String())
	}
	o.SetKind(key.Kind)
	o.SetNamespace(key.Namespace)
	o.SetName(key.Name)
	d.objects[key] = o
	d.notes.add("Made up, as the dump lacks them", key.String())
	return true
}

// dropLostOwners keeps the garbage collector from taking an object whose owner is not restored.
func (d *dump) dropLostOwners(o *unstructured.Unstructured) {
	var kept []any
	references, keys := owners(o)
	for i, key := range keys {
		owner := cmp.Or(d.objects[key], d.objects[object.NewKey(key.GroupKind(), "", key.Name)])
		if owner == nil || owner == o {
			d.notes.add("Dropped references to owners that are not restored, so nothing replaces or deletes what they owned", key.String())
			continue
		}
		references[i]["apiVersion"] = owner.GetAPIVersion()
		kept = append(kept, references[i])
	}
	if at(o.Object, "metadata")["ownerReferences"] = kept; kept == nil {
		delete(at(o.Object, "metadata"), "ownerReferences")
	}
}
