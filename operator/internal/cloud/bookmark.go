package cloud

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

// maxBookmarkAge is the longest that a pass may be drawn out. After that it starts afresh.
const maxBookmarkAge = 15 * time.Minute

// Bookmark lets a pass that a rate limit cut short go on where it stopped. It holds the reads
// since the pass's last write, and answers the next pass with them. Without it, a pass that needs
// more calls than the limit has left would spend them on the same first reads for ever.
type Bookmark struct {
	reads map[string]keptRead
	// oldest is no later than any of the reads.
	oldest time.Time

	resumed, replaying, advanced, throttled bool
}

type keptRead struct {
	status int
	header http.Header
	body   []byte
}

type bookmarkKey struct{}

// Resume returns the Bookmark for a new pass, and the context for that pass's calls. last may be nil.
func Resume(ctx context.Context, last *Bookmark, now time.Time) (context.Context, *Bookmark) {
	b := &Bookmark{reads: map[string]keptRead{}, oldest: now}
	if last != nil && now.Sub(last.oldest) <= maxBookmarkAge {
		b.resumed = true
		if len(last.reads) > 0 {
			b.reads, b.oldest, b.replaying = last.reads, last.oldest, true
		}
	}
	return context.WithValue(ctx, bookmarkKey{}, b), b
}

// Throttled reports whether the pass met a rate limit, which makes the Bookmark worth keeping.
func (b *Bookmark) Throttled() bool { return b.throttled }

// Advanced reports whether the pass got further than the one it resumes.
func (b *Bookmark) Advanced() bool { return b.resumed && b.advanced }

// ReadAt is the earliest time that anything the pass has read may date from.
func (b *Bookmark) ReadAt() time.Time { return b.oldest }

// Resumable returns a Caller that heeds the Bookmark in a call's context. It reads whole replies
// into memory, so it suits an API and not a download.
func (c Caller) Resumable() *Caller {
	c.transport.next = resumer{next: c.transport.next}
	return &c
}

type resumer struct{ next http.RoundTripper }

func (r resumer) RoundTrip(req *http.Request) (*http.Response, error) {
	b, ok := req.Context().Value(bookmarkKey{}).(*Bookmark)
	if !ok {
		return r.next.RoundTrip(req)
	}
	// Headers hold the credentials and, on Linode, a list's filter.
	key := fmt.Sprint(req.Method, req.URL, req.Header)
	if kept, ok := b.reads[key]; ok && b.replaying {
		return kept.response(req), nil
	}
	resp, err := r.next.RoundTrip(req)
	switch {
	case err == nil && resp.StatusCode == http.StatusTooManyRequests:
		b.throttled = true
	case req.Method != http.MethodGet:
		// Even a write that seems to have failed may have changed what was read.
		b.reads, b.replaying = map[string]keptRead{}, false
		b.advanced = b.advanced || err == nil && resp.StatusCode < http.StatusMultipleChoices
	case err == nil && (resp.StatusCode == http.StatusOK || resp.StatusCode == http.StatusNotFound):
		body, err := io.ReadAll(resp.Body)
		if err := cmp.Or(err, resp.Body.Close()); err != nil {
			return nil, err
		}
		b.reads[key], b.advanced = keptRead{resp.StatusCode, resp.Header, body}, true
		return b.reads[key].response(req), nil
	}
	return resp, err
}

func (k keptRead) response(req *http.Request) *http.Response {
	return &http.Response{
		Status: fmt.Sprint(k.status, " ", http.StatusText(k.status)), StatusCode: k.status,
		Header: k.header.Clone(), Body: io.NopCloser(bytes.NewReader(k.body)), Request: req,
	}
}
