package capture

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
)

// An Inferrer tells from an operator's objects what was in its cloud.
type Inferrer func(*Inventory)

// Inventory gathers the steps that set up the clouds. It tries each on a fake, and
// leaves out with a note what that refuses.
type Inventory struct {
	dump   *dump
	cloud  fakecloud.Harness
	vendor string
	steps  []step
	// found holds the resources and the catalogue's entries that the cloud is known to have. Each question makes it
	// render what the latest resources have joined, such as a firewall with all its servers, so none is asked twice.
	found map[fakecloud.Ref]bool
	// explained holds the objects whose trouble the steps bring about again.
	explained sets.Set[object.Key]
	// running holds the objects whose server runs when the scenario starts.
	running sets.Set[object.Key]
	// err is about the first object that could not be read.
	err error
}

func (c *Capturer) infer(d *dump) *Inventory {
	s := &Inventory{
		dump: d, cloud: fakecloud.NewHarness(fakecloud.Options{}, fakecloud.HarnessOptions{}),
		found: map[fakecloud.Ref]bool{}, explained: sets.New[object.Key](), running: sets.New[object.Key](),
	}
	defer s.cloud.Close()
	for _, definition := range c.clouds {
		definition.New(s.cloud.Cloud)
		if inventory := c.inferrers[definition.Name]; inventory != nil {
			s.vendor = definition.Name
			inventory(s)
		}
	}
	return s
}

// Objects returns copies of the dump's objects of one kind.
func Objects[T any](s *Inventory, kind schema.GroupVersionKind) (found []*T) {
	for _, o := range s.dump.sorted() {
		if o.GroupVersionKind() != kind {
			continue
		}
		typed := new(T)
		text, _ := o.MarshalJSON() // It came from JSON.
		if err := json.Unmarshal(text, typed); err != nil {
			s.err = cmp.Or(s.err, fmt.Errorf("%s is not as the API server would send it: %w", object.KeyOf(o), err))
			continue
		}
		found = append(found, typed)
	}
	return found
}

func keyOf(o client.Object) object.Key {
	return object.NewKey(o.GetObjectKind().GroupVersionKind().GroupKind(), o.GetNamespace(), o.GetName())
}

func (s *Inventory) stored(o client.Object) *unstructured.Unstructured {
	return s.dump.objects[keyOf(o)]
}

// Set replaces a text field of an object, if it has that field.
func (s *Inventory) Set(o client.Object, value string, path ...string) {
	if object.Text(s.stored(o), path...) != "" {
		at(s.stored(o).Object, path[:len(path)-1]...)[path[len(path)-1]] = value
	}
}

// Cluster returns the name of the Cluster that an object belongs to, or "".
func (s *Inventory) Cluster(o client.Object) string { return object.ClusterName(s.stored(o)) }

// Reason returns that of one of an object's conditions, or "".
func (s *Inventory) Reason(o client.Object, conditionType string) string {
	condition, _ := object.FindCondition(s.stored(o), conditionType)
	return condition.Reason
}

// ReportsMissing reports whether any condition says that a cloud resource does not exist.
func (s *Inventory) ReportsMissing(noun string, id int) bool {
	return s.dump.absent.Has(absence(noun, "", strconv.Itoa(id)))
}

// Explain says that the operator will report an object's trouble again, given the cloud that the inventory describes.
func (s *Inventory) Explain(o client.Object) { s.explained.Insert(keyOf(o)) }

// Differs notes a way in which the rebuilt cloud is not the one that an object shows.
func (s *Inventory) Differs(how string, o client.Object) { s.dump.notes.add(how, keyOf(o).String()) }

// InfrastructureCluster returns the name of the infrastructure cluster that an object's Cluster refers to, though the dump
// may lack it. With no such Cluster it is the name in the object's label, which templates give to both.
func (s *Inventory) InfrastructureCluster(o client.Object) string {
	infrastructure, _ := object.Infrastructure(s.dump.objects[object.ClusterKey(o.GetNamespace(), s.Cluster(o))])
	return cmp.Or(infrastructure.Name, s.Cluster(o))
}

// Supply makes up a Secret or a ConfigMap that an object reads, unless the dump has it or reports it missing.
func (s *Inventory) Supply(user client.Object, kind, name, entry string) {
	s.dump.supply(object.Key{Kind: kind, Namespace: user.GetNamespace(), Name: name}, entry)
}

// Credentials is where an object finds its credentials, and what would work there.
type Credentials struct {
	// Secret has no namespace if it is in the object's own.
	Secret client.ObjectKey
	// Entry is the key that the Secret must have.
	Entry string
	// Working holds a value for Entry, and for each key that the Secret may have besides.
	Working map[string]string
	// Invalid means that the dump shows them not to work.
	Invalid bool
}

const allowedNamespaces = infrastructureGroup + "/allowed-namespaces"

// Authorise gives an object credentials that work, unless its own did not.
func (s *Inventory) Authorise(user client.Object, c Credentials) {
	key := object.Key{Kind: "Secret", Namespace: cmp.Or(c.Secret.Namespace, user.GetNamespace()), Name: c.Secret.Name}
	if s.dump.supply(key, c.Entry) && key.Namespace != user.GetNamespace() {
		s.dump.objects[key].SetAnnotations(map[string]string{allowedNamespaces: "*"})
	}
	if c.Invalid {
		s.dump.notes.add("Left with credentials that do not work, as in the dump", keyOf(user).String())
		return
	}
	if secret := s.dump.objects[key]; secret != nil {
		entries := at(secret.Object, "stringData")
		for name, value := range c.Working {
			if entries[name] != nil || name == c.Entry {
				entries[name] = value
			}
		}
	}
}

// Offer adds an entry to the cloud's catalogue, unless it is there or the name is empty.
func (s *Inventory) Offer(kind fakecloud.Kind, name string) {
	entry := fakecloud.Ref{Vendor: s.vendor, Kind: kind, ID: name}
	if !plainName.MatchString(name) || s.found[entry] {
		return
	}
	s.found[entry] = true
	if added, _ := s.cloud.Offer(s.vendor, kind, name); added {
		s.steps = append(s.steps, step{text: fmt.Sprintf("the %s cloud offers the %s %q", s.vendor, kind, name)})
	}
}

// plainName is what a step can hold between quotes with no escape.
var plainName = regexp.MustCompile(`^[\w./:@+*-]{1,253}$`)

// Resource is something that was in the cloud.
type Resource struct {
	Kind fakecloud.Kind
	Name string
	// For is the object that the operator made it for. Unset means that someone else made it.
	For client.Object
	// Unfinished means that the cloud was still creating it.
	Unfinished bool
	// Fields is the vendor's JSON. Empty texts, zeros and nulls are left out.
	Fields Fields
}

// Has reports whether the cloud has a resource by now.
func (s *Inventory) Has(kind fakecloud.Kind, id any) bool {
	ref := fakecloud.Ref{Vendor: s.vendor, Kind: kind, ID: fmt.Sprint(id)}
	if !s.found[ref] {
		_, s.found[ref] = s.cloud.Resource(ref)
	}
	return s.found[ref]
}

// Add puts a resource in the cloud, unless it has one with that "id".
func (s *Inventory) Add(r Resource) {
	if s.Has(r.Kind, r.Fields["id"]) {
		return
	}
	maps.DeleteFunc(r.Fields, func(_ string, value any) bool {
		text, _ := json.Marshal(value) // Kits give plain values.
		return string(text) == `""` || string(text) == "0" || string(text) == "null"
	})
	vendorJSON, _ := json.Marshal(r.Fields)
	err := fmt.Errorf("a %s cannot be named %q", r.Kind, r.Name)
	var restored fakecloud.Resource
	if plainName.MatchString(r.Name) {
		restored, err = s.cloud.Restore(fakecloud.Earlier{Unfinished: r.Unfinished}, s.vendor, r.Kind, r.Name, vendorJSON)
	}
	if err != nil {
		s.dump.partial = true
		s.dump.notes.add("Left out of the cloud, as the fake refuses it", err.Error())
		return
	}
	s.found[restored.Ref] = true
	if restored.Traits().Server && r.For != nil && restored.Running {
		s.running.Insert(keyOf(r.For))
	}
	made := step{text: s.wording(r)}
	if len(r.Fields) > 0 {
		made.text, made.documents = made.text+" with:", []Fields{r.Fields}
	}
	s.steps = append(s.steps, made)
}

func (s *Inventory) wording(r Resource) string {
	if r.For == nil {
		return fmt.Sprintf("someone creates a %s %q in the %s cloud", r.Kind, r.Name, s.vendor)
	}
	text := fmt.Sprintf("the operator has created a %s %q for %s", r.Kind, r.Name, keyOf(r.For))
	if r.Unfinished {
		text = strings.Replace(text, "has created", "is creating", 1)
	}
	if cluster := s.Cluster(r.For); isName(cluster) {
		text += fmt.Sprintf(" in cluster %q", cluster)
	}
	return text
}
