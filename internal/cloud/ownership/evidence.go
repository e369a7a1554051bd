package ownership

import (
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
	"github.com/seatrial/seatrial/internal/stored"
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
			creator, known := e.Creator(resource)
			switch {
			case known && r.Verb == fakecloud.Delete:
				return e.deleter(resource, creator), true
			case known:
				return creator, true
			case holders == nil:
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

// deleter returns the object that a resource is deleted for. That is its creator, unless the creator
// is not being deleted and exactly one object that stores the resource's ID is.
func (e Evidence) deleter(resource fakecloud.Resource, creator object.Key) object.Key {
	deleting := slices.DeleteFunc(slices.Clone(e.Objects), func(o *unstructured.Unstructured) bool { return o.GetDeletionTimestamp() == nil })
	if slices.ContainsFunc(deleting, func(o *unstructured.Unstructured) bool { return object.KeyOf(o) == creator }) {
		return creator
	}
	if holders := Holders(deleting, resource.ID); len(holders) == 1 {
		return object.KeyOf(holders[0])
	}
	return creator
}

// Claimed returns the resources that a write by the operator shows to belong to the written object. Those
// are the ones whose ID the write stores, if their creator was unknown or is of a less likely kind.
// Their children come with them, where those have no known creator.
func (e Evidence) Claimed(change stored.Change) (claimed []fakecloud.Ref) {
	if change.New == nil {
		return nil
	}
	for _, r := range e.Resources {
		creator, known := e.Creator(r)
		isLikelier := r.Traits().IsUsualOwner(change.Key.Kind) && !r.Traits().IsUsualOwner(creator.Kind)
		if r.Origin != fakecloud.ByCall || known && !isLikelier {
			continue
		}
		newlyStored := holds(change.New, r.ID) && !holds(change.Old, r.ID)
		partOfClaimed := !known && slices.Contains(claimed, r.Parent)
		if newlyStored || partOfClaimed {
			claimed = append(claimed, r.Ref)
		}
	}
	return claimed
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
			point(r.Traits().IsUsualOwner(o.GetKind())), len(o.GetName()), point(byUID),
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
	var body any
	if kjson.Unmarshal(r.Payload, &body) == nil {
		values = appendScalars(values, body)
	}
	for _, filter := range r.Filters() {
		var tree any
		if kjson.Unmarshal([]byte(filter), &tree) != nil {
			tree = filter // A filter that is not JSON is searched as a whole, as a query's is.
		}
		values = appendScalars(values, tree)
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
		from += at
		if apart(from-1) && apart(from+len(name)) {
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

// holds reports whether an object stores an ID, as a whole value or at the end of a provider ID.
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
