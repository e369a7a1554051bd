package oci

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
)

const manifestType = "application/vnd.oci.image.manifest.v1+json"

type manifest struct {
	SchemaVersion int          `json:"schemaVersion"`
	MediaType     string       `json:"mediaType"`
	ArtifactType  string       `json:"artifactType"`
	Config        descriptor   `json:"config"`
	Layers        []descriptor `json:"layers"`
}

type descriptor struct {
	MediaType   string            `json:"mediaType"`
	Digest      string            `json:"digest"`
	Size        int               `json:"size"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

func (a *API) newManifest(files map[string][]byte) manifest {
	store := func(mediaType string, content []byte) descriptor {
		return descriptor{MediaType: mediaType, Digest: a.storage.Put(content), Size: len(content)}
	}
	m := manifest{
		SchemaVersion: 2, MediaType: manifestType, ArtifactType: "application/vnd.scs.cluster-stacks.v1",
		Config: store("application/vnd.oci.empty.v1+json", []byte("{}")), Layers: []descriptor{},
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		layer := store(layerType(name), files[name])
		layer.Annotations = map[string]string{"org.opencontainers.image.title": name}
		m.Layers = append(m.Layers, layer)
	}
	return m
}

func layerType(file string) string {
	for _, known := range [][2]string{
		{"metadata.yaml", "metadata.layer.v1+yaml"},
		{"clusteraddon.yaml", "cluster-addon.config.layer.v1+yaml"},
		{"cluster-addon-values.yaml", "cluster-addon.config.layer.v1+yaml"},
		{"node-images.yaml", "node-image.config.layer.v1+yaml"},
		{"hashes.json", "hashes.layer.v1+yaml"},
		{"-cluster-class-", "cluster-class.v1.tar+gzip"},
		{"-cluster-addon-", "cluster-addon.layer.v1.tar+gzip"},
		{"-node-image-", "node-image.layer.v1.tar+gzip"},
	} {
		if strings.Contains(file, known[0]) {
			return "application/vnd.scs." + known[1]
		}
	}
	return "application/octet-stream"
}

func (a *API) getManifest(r *fakecloud.Request) (fakecloud.Reply, error) {
	for _, t := range fakecloud.Views(a.tags.Where(nil)) {
		reply := fakecloud.JSON(http.StatusOK, t.Manifest)
		digest := a.storage.Put(reply.Body)
		if reference := r.PathValue("reference"); reference == t.Name || reference == digest {
			reply.Header.Set("Content-Type", manifestType)
			reply.Header.Set("Content-Length", strconv.Itoa(len(reply.Body)))
			reply.Header.Set("Docker-Content-Digest", digest)
			return reply, nil
		}
	}
	return fakecloud.Reply{}, unknown("manifest")
}

func (a *API) getBlob(r *fakecloud.Request) (fakecloud.Reply, error) {
	digest := r.PathValue("digest")
	for _, t := range fakecloud.Views(a.tags.Where(nil)) {
		if t.Manifest.Config.Digest == digest || slices.ContainsFunc(t.Manifest.Layers, func(d descriptor) bool { return d.Digest == digest }) {
			return a.storage.Redirect(http.StatusTemporaryRedirect, digest), nil
		}
	}
	return fakecloud.Reply{}, unknown("blob")
}
