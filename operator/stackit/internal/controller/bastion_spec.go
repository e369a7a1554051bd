package controller

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/phase"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

// bastionSpec is the bastion that the cluster asks for.
type bastionSpec struct {
	sources       []project.Source
	server        project.ServerSpec
	cloudInitHash string
}

func (c *clusterPass) wantedBastion(ctx context.Context) (want bastionSpec, _ phase.Outcome) {
	bastion := c.Object.Spec.Bastion
	for _, cidr := range bastion.AllowedCIDRs {
		prefix, err := netip.ParsePrefix(cidr)
		if err != nil {
			return want, phase.Stuck(invalidBastionSpec, "spec.bastion.allowedCIDRs: %w", err)
		}
		want.sources = append(want.sources, project.Source{Range: prefix.Masked()})
	}
	cloudInit, outcome := readCloudInit(ctx, c.Live, c.Object.Namespace, bastion.CloudInitRef)
	if !outcome.OK() {
		return want, outcome
	}
	if len(cloudInit) > 0 {
		want.cloudInitHash = hash(cloudInit)
	}
	server := withRootVolume(project.ServerSpec{
		Name:        resourceName(c.Object, "bastion"),
		MachineType: string(bastion.MachineType),
		ImageID:     cloudID(bastion.ImageID),
		NetworkID:   cloudID(c.Object.Spec.Network.ID),
		KeyPair:     string(bastion.SSHKeyName),
		UserData:    cloudInit,
		Labels:      c.newLabels(roleBastion),
	}, bastion.RootVolume)
	// The server carries what it was made from, so that a lost status cannot make it pass for new.
	server.Labels[labelCloudInit] = hash(cloudInit)[:maxName]
	server.Labels[labelSpec] = hash(fmt.Appendln(nil,
		server.MachineType, server.ImageID, server.KeyPair, server.VolumeGiB, server.VolumeClass, server.DeleteVolume))[:maxName]
	want.server = server
	return want, phase.Next()
}

// describes reports whether a server was made from this spec. For one without our hashes, the status decides.
func (b bastionSpec) describes(server project.Server, recordedHash string) bool {
	if _, ok := server.Labels[labelCloudInit]; !ok {
		return recordedHash == b.cloudInitHash
	}
	return server.Labels.Has(project.Labels{labelCloudInit: b.server.Labels[labelCloudInit], labelSpec: b.server.Labels[labelSpec]})
}

func readCloudInit(ctx context.Context, live client.Reader, namespace string, ref *infrav1.CloudInitReference) ([]byte, phase.Outcome) {
	if ref == nil {
		return nil, phase.Next()
	}
	var (
		secret    corev1.Secret
		configMap corev1.ConfigMap
		source    client.Object = &configMap
	)
	if ref.Kind == "Secret" {
		source = &secret
	}
	if err := live.Get(ctx, client.ObjectKey{Namespace: namespace, Name: string(ref.Name)}, source); client.IgnoreNotFound(err) != nil {
		return nil, phase.Fail(cloudInitRefError, fmt.Errorf("reading the %s %s: %w", ref.Kind, ref.Name, err))
	} else if err != nil {
		return nil, phase.Stuck(cloudInitRefError, "the %s %s does not exist", ref.Kind, ref.Name)
	}
	if text, ok := configMap.Data[ref.Key]; ok {
		return []byte(text), phase.Next()
	}
	for _, entries := range []map[string][]byte{configMap.BinaryData, secret.Data} {
		if data, ok := entries[ref.Key]; ok {
			return data, phase.Next()
		}
	}
	return nil, phase.Stuck(cloudInitRefError, "the %s %s has no key %q", ref.Kind, ref.Name, ref.Key)
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
