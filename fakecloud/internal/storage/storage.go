// Package storage is the object store to which a release source redirects downloads.
package storage

import (
	"crypto/sha256"
	"fmt"
	"net/http"

	"github.com/seatrial/seatrial/fakecloud"
)

// Bucket serves files on a host of its own. Put and Redirect are for use inside an operation.
type Bucket struct {
	vendor *fakecloud.Vendor
	url    string
	files  map[string][]byte
}

// New adds a vendor of that name to a cloud. Its calls are "get release".
func New(cloud *fakecloud.Cloud, vendor string) *Bucket {
	b := &Bucket{vendor: cloud.AddVendor(vendor), files: map[string][]byte{}}
	b.vendor.Serve(fakecloud.Service{
		Refuse: func(e *fakecloud.Error) fakecloud.Reply { return fakecloud.Text(e.Status, e.Message) },
	}).Handle("GET /objects/{digest}", fakecloud.Get, fakecloud.Release, b.get)
	return b
}

// Start opens the bucket's listener, and then the front's. It returns the front's URL.
func (b *Bucket) Start(front *fakecloud.Vendor) (string, error) {
	url, err := b.vendor.URL()
	if err != nil {
		return "", err
	}
	b.vendor.Do(func() { b.url = url })
	return front.URL()
}

// Put stores a file and returns its digest, as "sha256:HEX".
func (b *Bucket) Put(content []byte) string {
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256(content))
	b.files[digest] = content
	return digest
}

// Redirect sends the caller to a file.
func (b *Bucket) Redirect(status int, digest string) fakecloud.Reply {
	return fakecloud.Reply{Status: status, Header: http.Header{"Location": {b.url + "/objects/" + digest}}}
}

// get refuses credentials, as S3 does on a signed link. That makes a leak of them show.
func (b *Bucket) get(r *fakecloud.Request) (fakecloud.Reply, error) {
	if r.Header.Get("Authorization") != "" {
		return fakecloud.Reply{}, fakecloud.Errorf(http.StatusBadRequest, "a signed link takes no Authorization header")
	}
	content, ok := b.files[r.PathValue("digest")]
	if !ok {
		return fakecloud.Reply{}, fakecloud.Errorf(http.StatusNotFound, "no such object")
	}
	return fakecloud.Reply{Status: http.StatusOK, Header: http.Header{"Content-Type": {"application/octet-stream"}}, Body: content}, nil
}
