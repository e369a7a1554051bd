package standalone

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/seatrial/seatrial/fakecloud"
)

var errNoResource = errors.New("there is no such resource")

type resource struct {
	Cloud    string           `json:"cloud"`
	Kind     fakecloud.Kind   `json:"resource"`
	ID       string           `json:"id"`
	Name     string           `json:"name"`
	Origin   fakecloud.Origin `json:"origin"`
	Deleting bool             `json:"deleting"`
	Fields   json.RawMessage  `json:"fields"`
}

func resourceOf(r fakecloud.Resource) resource {
	return resource{r.Vendor, r.Kind, r.ID, r.Name, r.Origin, r.Deleting, r.JSON}
}

func (s *server) listResources(r *http.Request) (fakecloud.Reply, error) {
	kind, err := oneOf("resource", r.URL.Query().Get("resource"), s.kinds)
	found := []resource{}
	for _, each := range s.cloud.Resources() {
		if kind == "" || each.Kind == kind {
			found = append(found, resourceOf(each))
		}
	}
	return fakecloud.JSON(http.StatusOK, map[string][]resource{"resources": found}), err
}

func (s *server) createResource(r *http.Request) (fakecloud.Reply, error) {
	wanted, err := decode[struct {
		Cloud, Resource, Name string
		Fields                json.RawMessage
	}](r)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	ref, err := s.ref(wanted.Cloud, wanted.Resource, "")
	if err != nil {
		return fakecloud.Reply{}, err
	}
	made, err := s.cloud.Create(ref.Vendor, ref.Kind, wanted.Name, wanted.Fields)
	return fakecloud.JSON(http.StatusCreated, resourceOf(made)), err
}

func (s *server) changeResource(r *http.Request) (fakecloud.Reply, error) {
	ref, err := s.existing(r)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	patch, err := decode[json.RawMessage](r)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	return done, s.cloud.Change(ref, patch)
}

func (s *server) deleteResource(r *http.Request) (fakecloud.Reply, error) {
	ref, err := s.existing(r)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	return done, s.cloud.Delete(ref)
}

func (s *server) existing(r *http.Request) (fakecloud.Ref, error) {
	ref, err := s.ref(r.PathValue("cloud"), r.PathValue("resource"), r.PathValue("id"))
	if _, exists := s.cloud.Resource(ref); err == nil && !exists {
		err = fmt.Errorf("%s: %w", ref, errNoResource)
	}
	return ref, err
}

func (s *server) ref(cloud, kind, id string) (fakecloud.Ref, error) {
	vendor, errCloud := oneOf("cloud", cloud, s.vendors)
	known, errKind := oneOf("resource", kind, s.kinds)
	err := errors.Join(errCloud, errKind)
	if err == nil && (vendor == "" || known == "") {
		err = errors.New("name one cloud and one resource")
	}
	return fakecloud.Ref{Vendor: vendor, Kind: known, ID: id}, err
}
