package kit

import (
	"errors"
	"strings"

	"github.com/seatrial/seatrial/internal/driver/process"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/script"
)

// External returns the subject whose operator a profile describes, with the cloud and the fixtures of the
// kit that has the profile's cloud. It refuses a profile that could reach a real cloud. The launcher may be nil.
func External(p *profile.Profile, launch process.Launcher, kits []Kit) (script.Subject, error) {
	var names []string
	var chosen *Kit
	var others []profile.Fence
	for _, k := range kits {
		if k.Cloud == nil {
			continue
		}
		names = append(names, strings.ToLower(k.Cloud.Name))
		if strings.EqualFold(k.Cloud.Name, p.Cloud) {
			chosen = &k
		} else {
			others = append(others, k.Cloud.Fence)
		}
	}
	if chosen == nil {
		return script.Subject{}, p.UnknownCloud(names)
	}
	fence := chosen.Cloud.Fence.Excluding(chosen.Cloud.Name, others)
	subject := script.Subject{Operator: &process.Operator{Profile: p, Cloud: chosen.Cloud.Name, Fence: fence, Launch: launch}}
	chosen.addTo(&subject)
	err := p.Check(fence)
	if p.ClusterPath != "" {
		file := &script.ClusterFile{Path: p.ClusterPath, Text: p.Cluster}
		subject.Fixtures[0].ClusterFile = file
		err = errors.Join(err, file.Check(subject.Operator))
	}
	return subject, err
}
