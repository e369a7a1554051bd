package controller

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/usage"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

const maxTagsInMessage = 5

func (s *stackPass) listSource(ctx context.Context) phase.Outcome {
	if !s.Object.Spec.Subscribed() {
		return s.drop(v1alpha1.AssetsClientAPIAvailable)
	}
	tags, err := s.source.List(ctx)
	s.facts.Capped = errors.Is(err, source.ErrCapped)
	if !s.facts.Capped {
		s.listErr = err
	}
	s.facts.Listed = s.listErr == nil
	s.facts.Follows = func(v version.Version) bool { return usage.InChannel(s.Object, v) }
	for _, tag := range tags {
		if v, ok := s.series.VersionOf(tag); ok {
			s.facts.Published = append(s.facts.Published, v)
		} else if !namesRelease(tag) {
			s.unparsed = append(s.unparsed, tag)
		}
	}
	// A private repository is not found, rather than forbidden.
	return access(ctx, s.Pass, s.listErr, http.StatusNotFound)
}

// namesRelease reports whether a stack of any series would take the tag for one of its releases.
func namesRelease(tag string) bool {
	release, err := version.ParseName(tag)
	if err != nil {
		return false
	}
	_, ok := release.Series.VersionOf(tag)
	return ok
}

func (s *stackPass) reportListing(ctx context.Context) phase.Outcome {
	switch {
	case !s.Object.Spec.Subscribed():
		return s.drop(v1alpha1.ReleasesSynced)
	case s.listErr != nil:
		return sourceSetback(ctx, failedToSync, s.listErr).AndContinue()
	}
	var remarks []string
	if s.facts.Capped {
		remarks = append(remarks, source.ErrCapped.Error())
	}
	if len(s.unparsed) > 0 {
		remarks = append(remarks, s.warnOfUnparsed())
	}
	return phase.Done(synced).Remarking(strings.Join(remarks, "; "))
}

// warnOfUnparsed returns a remark for the condition. The condition thereby remembers
// the Warning, which is repeated only when there is something new to say.
func (s *stackPass) warnOfUnparsed() string {
	// A misspelt release of this very stack matters most, so it is named first.
	var own, others []string
	for _, tag := range slices.Sorted(slices.Values(s.unparsed)) {
		if strings.HasPrefix(strings.ToLower(tag), s.series.String()) {
			own = append(own, tag)
		} else {
			others = append(others, tag)
		}
	}
	tags := slices.Concat(own, others)
	remark := fmt.Sprintf("tags that are not spelt like %s-v1 are passed over: %.128q", s.series, tags[:min(len(tags), maxTagsInMessage)])
	if more := len(tags) - maxTagsInMessage; more > 0 {
		remark += fmt.Sprintf(" and %d more", more)
	}
	last := meta.FindStatusCondition(s.Object.Status.Conditions, v1alpha1.ReleasesSynced)
	if last == nil || !strings.HasSuffix(last.Message, remark) {
		s.Event(corev1.EventTypeWarning, failedToParse, "%s", remark)
	}
	return remark
}
