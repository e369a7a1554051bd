// Package controlplane obtains kube-apiserver and etcd, and runs them through
// envtest so that nothing of them outlives this process, however it ends.
//
// It needs a POSIX shell, and so runs on Linux and macOS.
package controlplane
