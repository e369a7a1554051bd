// Package write stores objects for steps: manifests by server-side apply, patches, and the fixtures of a cloud.
//
// It writes as an administrator, to the API server that the step is about. Every write is strict,
// so a field that the API server would silently drop fails the step.
package write
