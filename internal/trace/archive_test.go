package trace

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/linode"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/stored"
)

const password = "c0rrect-h0rse\nbattery-st4ple"

// someEntries returns entries of every shape, a few to an instant. The calls are a real fake's, for their unexported fields.
func someEntries(count int) (entries []*Entry) {
	r, now := rand.New(rand.NewPCG(1, 2)), time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)
	add := func(e Entry) {
		e.At, e.Actor, e.Object = time.Duration(len(entries)/3)*time.Second, Operator, object.Key{Group: "toys", Kind: "Toy", Name: fmt.Sprint(r.IntN(3))}
		entries = append(entries, &e)
	}
	api := linode.New(fakecloud.New(fakecloud.Options{
		Now:      func() time.Time { return now },
		OnCall:   func(c fakecloud.Call) { add(Entry{Type: Call, Call: &c, Source: "cloud.go:7"}) },
		OnChange: func(c fakecloud.Change) { add(Entry{Type: Resource, Resource: &c}) },
	}))
	token := api.NewToken()
	send := func(method, path, body string) {
		request := httptest.NewRequest(method, "/v4"+path, strings.NewReader(body))
		request.Header.Set("Authorization", "Bearer "+token)
		api.Handler().ServeHTTP(httptest.NewRecorder(), request)
	}
	state := func() *unstructured.Unstructured {
		return &unstructured.Unstructured{Object: map[string]any{
			"metadata": map[string]any{"uid": fmt.Sprintf("0b7f6a52-1c1e-4f4e-9d0a-%012d", r.IntN(4))},
			"spec":     map[string]any{"whole": r.Int64(), "part": 0.5, "none": nil, "empty": []any{}, "text": "<é>"},
		}}
	}
	for len(entries) < count {
		switch r.IntN(9) {
		case 0:
			send(http.MethodPost, "/placement/groups", fmt.Sprintf(`{"label": "g%d", "region": "us-ord", "placement_group_type": "anti_affinity:local"}`, len(entries)))
		case 1:
			send(http.MethodGet, []string{"/vpcs", "/vpcs/1", "/account/events", "/nowhere"}[r.IntN(4)], "")
		case 2:
			change := []stored.Change{{New: state()}, {Old: state(), New: state()}, {Old: state()}}[r.IntN(3)]
			add(Entry{Type: Change, Change: &change, Text: change.What(), Site: "garden"})
		case 3:
			add(Entry{Type: Event, Event: &KubernetesEvent{"Normal", "Made", fmt.Sprint(r.IntN(2))}})
		case 4:
			add(Entry{Type: Condition, Condition: &object.Condition{Type: "Ready", Reason: fmt.Sprint(r.IntN(2))}})
		case 5:
			for line := range strings.SplitSeq(password, "\n") {
				add(Entry{Type: Log, Text: line})
			}
		default:
			add(Entry{Type: Result, Text: strings.Repeat("again ", r.IntN(500)), Failed: r.IntN(2) == 0})
		}
	}
	// Only now does the trace learn that what was logged is secret.
	secret := &unstructured.Unstructured{Object: map[string]any{"kind": "Secret", "data": map[string]any{"password": base64.StdEncoding.EncodeToString([]byte(password))}}}
	return append(entries, &Entry{At: time.Hour, Type: Change, Object: object.Key{Kind: "Secret"}, Change: &stored.Change{New: secret}})
}

const smallLimit = 64 << 10

func traceOf(entries []*Entry, limit int) *Trace {
	t := New("long", 1, func() []string { return nil })
	t.limit, t.blockSize = limit, limit/2
	for _, e := range entries {
		t.Add(e)
	}
	return t
}

func expectSame(t *testing.T, what string, got, want []*Entry) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s has %d entries, want %d", what, len(got), len(want))
	}
	for n := range want {
		if !reflect.DeepEqual(got[n], want[n]) {
			t.Fatalf("%s: entry %d is %+v %+v, want %+v %+v", what, n, got[n], got[n].Call, want[n], want[n].Call)
		}
	}
}

func TestEveryReaderSeesTheArchivedEntriesAsTheyWere(t *testing.T) {
	g, want := gomega.NewWithT(t), someEntries(500)
	long := traceOf(want, smallLimit)
	g.Expect(len(long.recent)).To(gomega.BeNumerically("<", 50))
	g.Expect(long.Len()).To(gomega.Equal(len(want)))
	expectSame(t, "Entries", long.Entries(), want)
	for _, from := range []int{1, long.blocks[3].first - 1, long.blocks[3].first, long.archived - 1, long.archived, len(want)} {
		expectSame(t, fmt.Sprint("Since ", from), slices.Collect(long.Since(from)), want[from:])
	}
	expectSame(t, "Of", slices.Collect(long.Of(Event)), slices.DeleteFunc(slices.Clone(want), func(e *Entry) bool { return e.Type != Event }))
	next := len(want)
	for position, e := range long.Backward() {
		next--
		g.Expect(position).To(gomega.Equal(next))
		expectSame(t, "Backward", []*Entry{e}, want[next:next+1])
	}
	g.Expect(next).To(gomega.BeZero())
	g.Expect(long.Err()).To(gomega.Succeed())
}

func TestTheOutlineHasTheFirstOfEachSortAndCountsTheRest(t *testing.T) {
	g, all := gomega.NewWithT(t), someEntries(2000)
	long := traceOf(all, smallLimit)
	outline := long.Outline()
	g.Expect(len(outline)).To(gomega.BeNumerically("<", 200))
	// summarize counts the entries of each sort, and lists the first of each in order.
	summarize := func(entries []*Entry, times func(*Entry) int) (counts map[string]int, firsts []*Entry) {
		counts = map[string]int{}
		for _, e := range entries {
			sort := fmt.Sprint(e.Type, e.Object, e.Failed, e.Event, e.Condition)
			if e.Change != nil && e.Change.New != nil {
				sort += e.Text + string(e.Change.New.GetUID())
			} else if e.Call != nil {
				sort += fmt.Sprint(e.Call.Kind, e.Call.Guesses)
			}
			if counts[sort] == 0 {
				firsts = append(firsts, e)
			}
			counts[sort] += times(e)
		}
		return counts, firsts
	}
	gotCounts, gotFirsts := summarize(outline, long.Times)
	wantCounts, wantFirsts := summarize(all, func(*Entry) int { return 1 })
	g.Expect(gotCounts).To(gomega.Equal(wantCounts))
	expectSame(t, "Outline", gotFirsts, wantFirsts)
}

func TestALongTraceIsWrittenAsIfItWereAllInMemory(t *testing.T) {
	g, entries := gomega.NewWithT(t), someEntries(1000)
	var got, want strings.Builder
	written, err := traceOf(entries, smallLimit).WriteTo(&got)
	g.Expect(written, err).To(gomega.BeEquivalentTo(got.Len()))
	g.Expect(traceOf(entries, 1<<30).WriteTo(&want)).To(gomega.BeNumerically(">", partSize))
	g.Expect(got.String() == want.String()).To(gomega.BeTrue())
	g.Expect(strings.Count(got.String(), "\n")).To(gomega.Equal(1 + len(entries)))
	for _, unmasked := range []string{"h0rse", "st4ple", "0b7f6a52"} {
		g.Expect(strings.Contains(got.String(), unmasked)).To(gomega.BeFalse(), unmasked)
	}
}

func TestTheArchiveHasNoNameAndIsEncrypted(t *testing.T) {
	g, folder := gomega.NewWithT(t), t.TempDir()
	t.Setenv("TMPDIR", folder)
	long := traceOf(someEntries(100), smallLimit)
	g.Expect(os.ReadDir(folder)).To(gomega.BeEmpty())
	content, err := io.ReadAll(long.archive.file)
	g.Expect(content, err).NotTo(gomega.BeEmpty())
	g.Expect(bytes.Contains(content, []byte("h0rse"))).To(gomega.BeFalse())
	_, err = long.archive.codec.decode(content)
	g.Expect(err).To(gomega.HaveOccurred())
}

func TestWithNoTemporaryFolderNothingIsLost(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	want := someEntries(100)
	expectSame(t, "Entries", traceOf(want, smallLimit).Entries(), want)
}

func TestADamagedArchiveIsAnError(t *testing.T) {
	g, long := gomega.NewWithT(t), traceOf(someEntries(100), smallLimit)
	g.Expect(long.archive.file.WriteAt([]byte("damage"), 20)).To(gomega.Equal(len("damage")))
	_, err := long.WriteTo(io.Discard)
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("lost part of the trace")))
	g.Expect(long.Err()).To(gomega.MatchError(err))
}

func TestTheEntriesOfThePresentInstantCanBeReorderedHoweverManyTheyAre(t *testing.T) {
	long := traceOf(someEntries(100), smallLimit)
	from := long.Len()
	var want []*Entry
	for n := range 1000 {
		want = append(want, &Entry{At: 2 * time.Hour, Type: Log, Text: fmt.Sprint(n)})
		long.Add(want[n])
	}
	long.Reorder(from, slices.Reverse)
	slices.Reverse(want)
	expectSame(t, "Since", slices.Collect(long.Since(from)), want)
}
