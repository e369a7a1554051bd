package stackit

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seatrial/seatrial/fakecloud"
)

const maxServerNameLength, maxMetadataLength = 63, 255

var metadataKeyPattern = regexp.MustCompile(`^[a-zA-Z0-9_:. -]{1,255}$`)

var serverNamePattern = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?(\.[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?)*$`)

type serverRequest struct {
	server
	Networking struct {
		NetworkID string `json:"networkId"`
	} `json:"networking"`
	SecurityGroups []string `json:"securityGroups"`
}

func (a *API) createServer(r *fakecloud.Request) (fakecloud.Reply, error) {
	var req serverRequest
	if err := r.Decode(&req); err != nil {
		return fakecloud.Reply{}, err
	}
	req.ID, req.PowerStatus, req.ErrorMessage, req.LaunchedAt, req.NICs = "", "", "", "", nil // read-only
	s, err := a.addServer(region(r), req)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	return fakecloud.JSON(http.StatusCreated, s.View().onTheWire(r)), nil
}

type serverDraft struct {
	serverRequest
	placement
}

func (a *API) makeServer(d fakecloud.Draft) (*fakecloud.Item[server], error) {
	req := serverDraft{serverRequest{server: server{Name: d.Name, MachineType: "c2i.2"}}, placement{DefaultRegion}}
	if err := cmp.Or(d.Decode(&req), checkID(a.servers, req.ID)); err != nil {
		return nil, err
	}
	nics := req.NICs
	req.NICs = nil
	if req.Networking.NetworkID == "" {
		req.Networking.NetworkID = a.anyNetwork()
	}
	if req.ImageID == "" && (req.BootVolume == nil || req.BootVolume.Source == nil) {
		req.ImageID = a.image
	}
	s, err := a.addServer(req.Region, req.serverRequest)
	if err != nil {
		return nil, err
	}
	if len(nics) > 0 {
		a.plugNICAt(s, nics[0].port)
	}
	s.Data.setStatus(cmp.Or(req.Status, s.Data.Status))
	s.Data.PowerStatus = cmp.Or(req.PowerStatus, s.Data.PowerStatus)
	return s, nil
}

func (a *API) addServer(region string, req serverRequest) (*fakecloud.Item[server], error) {
	req.AvailabilityZone = cmp.Or(req.AvailabilityZone, metroZone(region))
	if err := cmp.Or(checkRegion(region), req.check(), checkZone(region, req.AvailabilityZone), a.checkImage(req.server)); err != nil {
		return nil, err
	}
	if err := req.normaliseMetadata(); err != nil {
		return nil, err
	}
	if req.KeypairName != "" && !a.keyPairs[req.KeypairName] {
		return nil, notFound("key pair", req.KeypairName)
	}
	home, err := find(a.networks, region, req.Networking.NetworkID)
	if err != nil {
		return nil, err
	}
	req.Status, req.CreatedAt = serverCreating, a.now()
	if req.BootVolume != nil {
		req.BootVolume.ID = a.vendor.UUID("volume")
	}
	s := store(a, a.servers, req.ID, nil, req.server)
	s.Scope = region
	s.Join(home.Entry)
	for _, idOrName := range req.SecurityGroups {
		group, err := a.groupCalled(region, idOrName)
		if err != nil {
			return nil, err
		}
		s.Join(group.Entry)
	}
	a.boot(s)
	return s, nil
}

func (a *API) groupCalled(region, idOrName string) (*fakecloud.Item[securityGroup], error) {
	if err := checkName("security group", idOrName); err != nil {
		return nil, err
	}
	found := a.groups.Where(func(g *fakecloud.Item[securityGroup]) bool {
		return isIn(g.Entry, region) && (g.ID() == idOrName || g.Data.Name == idOrName)
	})
	switch len(found) {
	case 0:
		return nil, notFound(fakecloud.SecurityGroup, idOrName)
	case 1:
		return found[0], nil
	}
	return nil, conflict("%d security groups are named %s", len(found), idOrName)
}

// normaliseMetadata drops the keys whose value is null, and checks the others.
func (s *server) normaliseMetadata() error {
	maps.DeleteFunc(s.Metadata, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	for _, key := range slices.Sorted(maps.Keys(s.Metadata)) {
		var text string
		_ = json.Unmarshal(s.Metadata[key], &text) // The document sets a limit only for strings.
		switch {
		case !metadataKeyPattern.MatchString(key):
			return invalid("metadata key %q must match %s", key, metadataKeyPattern)
		case utf8.RuneCountInString(text) > maxMetadataLength || strings.Contains(text, "\n"):
			return invalid("the value of metadata key %q must be one line of at most %d characters", key, maxMetadataLength)
		}
	}
	return nil
}

func (req serverRequest) check() error {
	_, notBase64 := base64.StdEncoding.DecodeString(req.UserData)
	switch groups := req.SecurityGroups; {
	case len(req.Name) > maxServerNameLength || !serverNamePattern.MatchString(req.Name):
		return invalid("name %q must be a host name of at most %d characters", req.Name, maxServerNameLength)
	case vCPUs(req.MachineType) == 0:
		return invalid("machine type %q does not exist", req.MachineType)
	case req.Networking.NetworkID == "":
		return invalid("networking.networkId is required")
	case notBase64 != nil:
		return invalid("userData must be base64")
	case len(slices.Compact(slices.Sorted(slices.Values(groups)))) < len(groups):
		return invalid("Invalid input for security_groups. Reason: Duplicate items in the list")
	}
	if v := req.BootVolume; v != nil && v.PerformanceClass != "" {
		if err := checkName("performanceClass", v.PerformanceClass); err != nil {
			return err
		}
	}
	return req.Labels.checkForIaaS()
}

func (a *API) checkImage(s server) error {
	image := s.ImageID
	if v := s.BootVolume; v != nil && v.Source != nil {
		switch {
		case image != "":
			return invalid("imageId and bootVolume.source exclude each other")
		case v.Source.Type == "volume":
			return fakecloud.Unmodelled("a volume as bootVolume.source")
		case v.Source.Type != "image":
			return invalid("bootVolume.source.type must be image or volume, not %q", v.Source.Type)
		case v.Size < 0:
			return invalid("bootVolume.size cannot be negative")
		}
		image = v.Source.ID
	}
	if !uuidPattern.MatchString(image) {
		return invalid("imageId or bootVolume.source.id must be a lower-case UUID, and %q is not", image)
	}
	if !a.images[image] {
		return notFound(fakecloud.Image, image)
	}
	return nil
}
