package controller

import (
	"cmp"
	"context"
	"slices"
	"strings"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/names"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

const providerIDPrefix = "stackit://"

func (m *machinePass) selector() project.Labels {
	return ownedAs(m.infrastructure, labelMachine, m.Object.Name)
}

func (m *machinePass) pending() pendingCreates {
	return pendingCreates{Object: m.Object, Entries: &m.Object.Status.PendingCreates, Pass: m.Pass}
}

func (m *machinePass) serverPart() part[project.Server] {
	return serverPart(m.cloud, "server", &m.Object.Status.InstanceID, m.pending(), m.selector())
}

func (m *machinePass) reconcileServer(ctx context.Context) (outcome phase.Outcome) {
	if m.hasRun() {
		outcome = m.recheckServer(ctx)
	} else {
		m.server, outcome = m.serverPart().ensure(ctx, instanceError, m.createServer)
	}
	if !outcome.OK() {
		return outcome
	}

	spec, status := &m.Object.Spec, &m.Object.Status
	status.InstanceState = m.server.Status
	status.AvailabilityZone, status.FailureDomain = m.server.Zone, m.server.Zone
	status.Addresses = internalAddresses(m.server)
	running := m.server.Status == project.ServerActive && len(status.Addresses) > 0
	if running && !m.hasRun() {
		spec.ProviderID = providerIDPrefix + m.server.ID
	}
	status.ProviderID, status.Initialization.Provisioned = spec.ProviderID, m.hasRun()
	switch {
	case running:
		return phase.Done(phase.Available)
	case m.server.Status == project.ServerError:
		return phase.Stuck(instanceFailed, "the server %s has failed: %s", m.server.ID, serverFailure(m.server))
	case m.hasRun():
		return phase.Wait(stoppedPoll, instanceNotRunning, "the server %s is %s", m.server.ID, m.server.Status)
	default:
		return phase.Wait(serverPoll, provisioning, "waiting for the server %s to run", m.server.ID)
	}
}

// recheckServer reads the server that the provider ID names. No other will do, and none
// is made in its place: the Node knows that ID, and the bootstrap data is spent.
func (m *machinePass) recheckServer(ctx context.Context) phase.Outcome {
	status := &m.Object.Status
	id := strings.ToLower(strings.TrimPrefix(m.Object.Spec.ProviderID, providerIDPrefix))
	server, err := m.cloud.Server(ctx, id)
	if cloud.IgnoreNotFound(err) != nil {
		return phase.Fail(instanceError, err)
	}
	if err == nil && status.InstanceID != id && !server.Labels.Has(m.selector()) {
		return phase.Stuck(instanceError, "the server %s that spec.providerID names was not made for this machine", id)
	}
	// The list shows the twin from a lost reply, and gives a second opinion on a 404.
	labelled, listErr := m.cloud.Servers(ctx, m.selector())
	if listErr != nil {
		return phase.Fail(instanceError, listErr)
	}
	if i := indexOf(labelled, id); i >= 0 {
		server, err = labelled[i], nil
		labelled = slices.Delete(labelled, i, i+1)
	}
	if err != nil || server.Dying {
		status.InstanceState, status.Addresses = cmp.Or(server.Status, "DELETED"), nil
		return phase.Stuck(instanceNotFound, "the server %s is gone and will not be made again: delete the Machine to replace it", id)
	}
	status.InstanceID, m.server = id, server
	part := m.serverPart()
	part.pending.Clear(part.name)
	return phase.Check(instanceError, part.deleteLive(ctx, labelled))
}

func (m *machinePass) createServer(ctx context.Context) (string, error) {
	spec := m.Object.Spec
	server := withRootVolume(project.ServerSpec{
		Name:        names.Fit(m.Object.Name, maxName),
		MachineType: string(spec.MachineType),
		ImageID:     cloudID(spec.ImageID),
		NetworkID:   cloudID(spec.Network.ID),
		KeyPair:     string(spec.SSHKeyName),
		Zone:        m.zone(),
		UserData:    m.userData,
		Labels:      labelsFor(m.selector(), spec.AdditionalLabels),
	}, spec.RootVolume)
	for _, id := range spec.SecurityGroups {
		server.SecurityGroups = append(server.SecurityGroups, cloudID(id))
	}
	return m.cloud.CreateServer(ctx, server)
}

func (m *machinePass) deleteServer(ctx context.Context) phase.Outcome {
	return m.serverPart().remove(ctx, phase.Deleting, instanceError)
}

func serverFailure(server project.Server) string {
	return cmp.Or(server.ErrorMessage, "the cloud gives no reason")
}

func internalAddresses(server project.Server) []clusterv1.MachineAddress {
	var v4, v6 []clusterv1.MachineAddress
	for _, nic := range server.NICs {
		if nic.IPv4 != "" {
			v4 = append(v4, clusterv1.MachineAddress{Type: clusterv1.MachineInternalIP, Address: nic.IPv4})
		}
		if nic.IPv6 != "" {
			v6 = append(v6, clusterv1.MachineAddress{Type: clusterv1.MachineInternalIP, Address: nic.IPv6})
		}
	}
	return append(v4, v6...)
}
