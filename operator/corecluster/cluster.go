package corecluster

import (
	"context"
	"fmt"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// infrastructurePoll stands in for a watch, which a kind cannot have before its CRD is installed.
const infrastructurePoll = 10 * time.Second

// pass is one reconcile. Its methods are the phases.
type pass struct {
	*reconciler
	infrastructure configv1.InfrastructureStatus

	wanted clusterv1.Cluster
	// cluster is nil until there is one.
	cluster *clusterv1.Cluster
}

func (p *pass) run(ctx context.Context) phase.Outcome {
	if p.infrastructure.PlatformStatus == nil {
		return invalid("platformStatus", "is not set")
	}
	kind, err := infrastructureKind(p.infrastructure.PlatformStatus)
	if err != nil {
		// To report a failure here would block the upgrades of a cluster that has no use for Cluster API.
		return phase.Done(asExpected).Remarking("There is nothing to do, as " + err.Error())
	}
	p.wanted.Spec.InfrastructureRef.Kind = kind
	return phase.InOrder(ctx,
		p.readInfrastructure, p.findCluster, p.leaveAlone, p.compare, p.findInfrastructureCluster, p.create, p.initialize)
}

func invalid(field, problem string) phase.Outcome {
	return phase.Stuck(invalidInfrastructure, "status.%s of the Infrastructure %s", field, problem)
}

func (p *pass) readInfrastructure(context.Context) phase.Outcome {
	name := p.infrastructure.InfrastructureName
	switch {
	case name == "":
		return invalid("infrastructureName", "is empty")
	case len(validation.IsDNS1123Subdomain(name)) > 0:
		return invalid("infrastructureName", "is not a valid name for an object")
	}
	endpoint, err := parseEndpoint(p.infrastructure.APIServerInternalURL)
	if err != nil {
		return invalid("apiServerInternalURI", err.Error())
	}
	p.wanted.Namespace, p.wanted.Name = p.Namespace, name
	p.wanted.Spec.ControlPlaneEndpoint = endpoint
	p.wanted.Spec.InfrastructureRef.APIGroup, p.wanted.Spec.InfrastructureRef.Name = infrastructureGroup, name
	return phase.Next()
}

func (p *pass) findCluster(ctx context.Context) phase.Outcome { return p.readCluster(ctx, p.client) }

func (p *pass) readCluster(ctx context.Context, reader client.Reader) phase.Outcome {
	var err error
	p.cluster, err = owner.Cluster(ctx, reader, p.Namespace, p.wanted.Name)
	return phase.Check(phase.APIServerError, err)
}

func (p *pass) leaveAlone(context.Context) phase.Outcome {
	if p.cluster == nil {
		return phase.Next()
	}
	if !p.cluster.DeletionTimestamp.IsZero() {
		return phase.Wait(0, clusterDeleting, "the Cluster %s is being deleted", p.cluster.Name)
	}
	if cause := owner.PauseCause(p.cluster, p.cluster); cause != "" {
		return phase.Wait(0, clusterPaused, "the Cluster is paused: %s", cause)
	}
	return phase.Next()
}

// compare only reports. Machines have joined the endpoint that is there, so changing it is for a person to decide.
func (p *pass) compare(context.Context) phase.Outcome {
	if p.cluster == nil {
		return phase.Next()
	}
	if has, wants := p.cluster.Spec.InfrastructureRef, p.wanted.Spec.InfrastructureRef; has != wants {
		return phase.Stuck(clusterMismatch, "the Cluster %s has the infrastructureRef %s, but the Infrastructure calls for %s",
			p.cluster.Name, describe(has), describe(wants))
	}
	if has, wants := p.cluster.Spec.ControlPlaneEndpoint, p.wanted.Spec.ControlPlaneEndpoint; !strings.EqualFold(has.String(), wants.String()) {
		return phase.Stuck(clusterMismatch, "the Cluster %s has the endpoint %q, but the Infrastructure calls for %q", p.cluster.Name, has, wants)
	}
	return phase.Next()
}

func describe(ref clusterv1.ContractVersionedObjectReference) string {
	if !ref.IsDefined() {
		return "unset"
	}
	return fmt.Sprintf("%s %q", ref.GroupKind(), ref.Name)
}

func (p *pass) findInfrastructureCluster(ctx context.Context) phase.Outcome {
	ref := p.wanted.Spec.InfrastructureRef
	found := &unstructured.Unstructured{}
	// Providers move from version to version, and any that is served will do.
	mapping, err := p.client.RESTMapper().RESTMapping(ref.GroupKind())
	if meta.IsNoMatchError(err) {
		// The mapper learns of a version that is new to its group only when asked for it by name.
		mapping, err = p.client.RESTMapper().RESTMapping(ref.GroupKind(), "v1beta2", "v1beta1")
	}
	if err == nil {
		found.SetGroupVersionKind(mapping.GroupVersionKind)
		err = p.live.Get(ctx, client.ObjectKeyFromObject(&p.wanted), found)
	}
	var problem string
	switch {
	case meta.IsNoMatchError(err):
		problem = "does not exist, nor does its CRD"
	case apierrors.IsNotFound(err):
		problem = "does not exist"
	case err != nil:
		return phase.Fail(phase.APIServerError, fmt.Errorf("reading the %s: %w", ref.Kind, err))
	case found.GetDeletionTimestamp() != nil:
		problem = "is being deleted"
	default:
		return phase.Next()
	}
	problem = fmt.Sprintf("the %s %s/%s %s", ref.Kind, p.Namespace, ref.Name, problem)
	if p.cluster != nil {
		return phase.Stuck(clusterMismatch, "%s, yet the Cluster refers to it", problem)
	}
	return phase.Wait(infrastructurePoll, waitingForInfrastructureCluster, "%s", problem)
}

func (p *pass) create(ctx context.Context) phase.Outcome {
	if p.cluster != nil {
		return phase.Next()
	}
	created := p.wanted.DeepCopy()
	err := p.client.Create(ctx, created)
	if apierrors.IsAlreadyExists(err) {
		// The cache is behind. What is there need not be our own, so it gets the same checks.
		reread := func(ctx context.Context) phase.Outcome { return p.readCluster(ctx, p.live) }
		if outcome := phase.InOrder(ctx, reread, p.leaveAlone, p.compare); !outcome.OK() || p.cluster != nil {
			return outcome
		}
	}
	if err != nil {
		return phase.Fail(phase.APIServerError, fmt.Errorf("creating the Cluster: %w", err))
	}
	p.cluster = created
	return phase.Next()
}
