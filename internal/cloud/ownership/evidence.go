package ownership

import (
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/store"
)

// Unknown is the kind of a caller that could not be tied to an object.
const Unknown = "unknown object"

// Evidence is what there is to tie a cloud call to an object by.
type Evidence struct {
	// Objects are the stored objects of the operator's kinds.
	Objects   []*unstructured.Unstructured
	Resources []fakecloud.Resource
	// Creator returns the object that a resource was made for, if that is known.
	Creator func(fakecloud.Resource) (object.Key, bool)
}

// Subject returns the object that a call is for: the one that has the resource in its
// path, or else the one that it names, or else the only one that it can be for.
func (e Evidence) Subject(r *fakecloud.Request) (object.Key, bool) {
	var holders []*unstructured.Unstructured
	for _, segment := range slices.Backward(strings.Split(r.URL.Path, "/")) {
		for _, resource := range e.Resources {
			if resource.ID != segment {
				continue
			}
			if creator, known := e.Creator(resource); known && r.Verb == fakecloud.Delete {
				return e.deleter(resource, creator), true
			} else if known {
				return creator, true
			}
			if holders == nil {
				holders = Holders(e.Objects, resource.ID)
			}
		}
	}
	for _, candidates := range [][]*unstructured.Unstructured{named(e.Objects, r), holders, e.Objects} {
		if len(candidates) == 1 {
			return object.KeyOf(candidates[0]), true
		}
	}
	return object.Key{}, false
}

// deleter is a resource's creator, unless that stays while another object that holds its ID goes.
func (e Evidence) deleter(resource fakecloud.Resource, creator object.Key) object.Key {
	going := slices.DeleteFunc(slices.Clone(e.Objects), func(o *unstructured.Unstructured) bool { return o.GetDeletionTimestamp() == nil })
	if slices.ContainsFunc(going, func(o *unstructured.Unstructured) bool { return object.KeyOf(o) == creator }) {
		return creator
	}
	if holders := Holders(going, resource.ID); len(holders) == 1 {
		return object.KeyOf(holders[0])
	}
	return creator
}

// Claimed returns the resources that a write by the operator shows to be the written object's: those
// whose ID it stores, and that had no creator or one of a less likely kind, and then their parts.
func (e Evidence) Claimed(change object.Change) (claimed []fakecloud.Ref) {
	if change.New == nil {
		return nil
	}
	for _, r := range e.Resources {
		creator, known := e.Creator(r)
		if r.Origin != fakecloud.ByCall || known && (Suits(r.Kind, creator.Kind) || !Suits(r.Kind, change.Key.Kind)) {
			continue
		}
		if holds(change.New, r.ID) && !holds(change.Old, r.ID) || !known && slices.Contains(claimed, r.Parent) {
			claimed = append(claimed, r.Ref)
		}
	}
	return claimed
}

// Suits reports whether, by Cluster API's customs, objects of a kind stand for resources of a kind.
func Suits(resource fakecloud.Kind, objectKind string) bool {
	var endings []string
	switch resource {
	case fakecloud.Server:
		endings = []string{"Machine", "MachinePool"}
	case fakecloud.Network, fakecloud.Subnet:
		endings = []string{"VPC", "Network"}
	case fakecloud.Firewall:
		endings = []string{"Firewall"}
	case fakecloud.LoadBalancer, fakecloud.DNSRecord:
		endings = []string{"Cluster"}
	}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(objectKind, ending) })
}

// named returns the objects that a request names best. A machine's server often names
// its cluster too, so a likely kind comes first, then the longest name.
func named(objects []*unstructured.Unstructured, r *fakecloud.Request) (best []*unstructured.Unstructured) {
	text := textOf(r)
	var highest []int
	for _, o := range objects {
		byUID := o.GetUID() != "" && strings.Contains(text, string(o.GetUID()))
		if !byUID && !mentions(text, o.GetName()) {
			continue
		}
		rank := []int{
			point(Suits(r.Kind, o.GetKind())), len(o.GetName()), point(byUID),
			point(mentions(text, o.GetNamespace())), point(strings.HasSuffix(o.GetKind(), "Cluster")),
		}
		switch order := slices.Compare(rank, highest); {
		case order > 0:
			highest, best = rank, []*unstructured.Unstructured{o}
		case order == 0:
			best = append(best, o)
		}
	}
	return best
}

func point(earned bool) int {
	if earned {
		return 1
	}
	return 0
}

// textOf returns the values in a request's body, query and filter, one to a line.
func textOf(r *fakecloud.Request) string {
	var values []string
	for _, document := range []json.RawMessage{r.Payload, []byte(r.Header.Get("X-Filter"))} {
		var tree any
		if kjson.Unmarshal(document, &tree) == nil {
			values = appendScalars(values, tree)
		}
	}
	query, _ := url.ParseQuery(r.URL.RawQuery) // What does parse is enough.
	for _, given := range query {
		values = append(values, given...)
	}
	if r.Verb == fakecloud.Get || r.Verb == fakecloud.Delete {
		// Where a vendor has no IDs, the path ends in a name, whether or not that exists yet.
		values = append(values, r.URL.Path[strings.LastIndexByte(r.URL.Path, '/')+1:])
	}
	return strings.Join(values, "\n")
}

// mentions reports whether a name stands in a text with no letter or digit on either side.
func mentions(text, name string) bool {
	apart := func(at int) bool {
		return at < 0 || at >= len(text) || !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", rune(text[at]))
	}
	for from := 0; name != ""; from++ {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		if from += at; apart(from-1) && apart(from+len(name)) {
			return true
		}
	}
	return false
}

// Holders returns the objects that store a resource's ID.
func Holders(objects []*unstructured.Unstructured, id string) (holders []*unstructured.Unstructured) {
	for _, o := range objects {
		if holds(o, id) {
			holders = append(holders, o)
		}
	}
	return holders
}

// holds also finds an ID at the end of a provider ID.
func holds(o *unstructured.Unstructured, id string) bool {
	if o == nil {
		return false
	}
	annotations, _, _ := unstructured.NestedFieldNoCopy(o.Object, "metadata", "annotations")
	return slices.ContainsFunc(appendScalars(nil, []any{o.Object["spec"], o.Object["status"], annotations}), func(value string) bool {
		return value == id || strings.HasSuffix(value, "/"+id)
	})
}

func appendScalars(values []string, tree any) []string {
	switch node := tree.(type) {
	case map[string]any:
		for _, item := range node {
			values = appendScalars(values, item)
		}
	case []any:
		for _, item := range node {
			values = appendScalars(values, item)
		}
	case string:
		values = append(values, node)
	case int64:
		values = append(values, strconv.FormatInt(node, 10))
	}
	return values
}

// Candidates returns the stored objects of some kinds that an operator may be reconciling. It does not reconcile templates.
func Candidates(objects *store.Store, kinds []schema.GroupKind) (found []*unstructured.Unstructured) {
	for _, kind := range kinds {
		if !strings.HasSuffix(kind.Kind, "Template") {
			found = append(found, objects.List(kind)...)
		}
	}
	return found
}
