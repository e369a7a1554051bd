package keep

import (
	"slices"

	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

// Facts are what is known of one stack. Order and repeats in the lists do not matter.
type Facts struct {
	// Existing are the stack's releases, and Ready those of them that are ready.
	Existing, Ready []version.Version
	Pinned, InUse   []version.Version
	// Follows picks out the versions of the subscribed channel. Unset means no subscription.
	Follows func(version.Version) bool
	// Published is what the source holds. It counts only if Listed is true.
	Published []version.Version
	Listed    bool
	// Capped means that the source may hold more than Published.
	Capped bool
}

// Wanted returns the releases that must exist, oldest first: the pinned ones,
// and the newest that is published in the channel.
func (f Facts) Wanted() []version.Version {
	wanted := slices.Clone(f.Pinned)
	if f.Listed {
		wanted = append(wanted, newest(f.followed(f.Published))...)
	}
	return sortedSet(wanted)
}

// Unneeded returns the existing releases to delete, oldest first. The newest ready one
// is needed, and so is the channel's, so a release outlives its successor's installation.
func (f Facts) Unneeded() []version.Version {
	needed := slices.Concat(f.Wanted(), f.InUse, newest(f.Ready), newest(f.followed(f.Ready)), f.perhapsLatest())
	return sortedSet(slices.DeleteFunc(slices.Clone(f.Existing), func(v version.Version) bool { return slices.Contains(needed, v) }))
}

// perhapsLatest stands in for a listing that failed or was capped: any release of the channel
// may be the source's newest, unless a newer one has been downloaded from it.
func (f Facts) perhapsLatest() []version.Version {
	if f.Listed && !f.Capped {
		return nil
	}
	floor := newest(f.followed(f.Ready))
	return slices.DeleteFunc(f.followed(f.Existing), func(v version.Version) bool {
		return len(floor) > 0 && version.Compare(v, floor[0]) < 0
	})
}

func (f Facts) followed(versions []version.Version) []version.Version {
	return slices.DeleteFunc(slices.Clone(versions), func(v version.Version) bool { return f.Follows == nil || !f.Follows(v) })
}

// newest returns one version, or none.
func newest(versions []version.Version) []version.Version {
	if len(versions) == 0 {
		return nil
	}
	return []version.Version{slices.MaxFunc(versions, version.Compare)}
}

func sortedSet(versions []version.Version) []version.Version {
	slices.SortFunc(versions, version.Compare)
	return slices.Compact(versions)
}
