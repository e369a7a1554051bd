package controller

import (
	"bytes"
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/credentials"
	"github.com/seatrial/seatrial/operator/internal/phase"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

const (
	serviceAccountEntry = "serviceaccount.json"
	projectEntry        = "project-id"
)

// connection is a pass's way into the cloud.
type connection struct {
	connector *project.Connector
	secret    *corev1.Secret
	cloud     *project.Client
}

func secretOf(cluster *infrav1.StackitCluster) client.ObjectKey {
	ref := cluster.Spec.CredentialsSecretRef
	return credentials.Key(cluster, ref.Namespace, string(ref.Name))
}

// open only parses the credentials. If the cloud refuses them later in the pass, the condition follows.
func (c *connection) open(ctx context.Context, live client.Reader, cluster *infrav1.StackitCluster) phase.Outcome {
	key := secretOf(cluster)
	secret, outcome := credentials.Read(ctx, live, cluster, key)
	if !outcome.OK() {
		return outcome
	}
	if len(secret.Data[serviceAccountEntry]) == 0 {
		return phase.Stuck(phase.CredentialsInvalid, "the Secret %s has no %s", key, serviceAccountEntry)
	}
	projectID := cloudID(cluster.Spec.ProjectID)
	if id := string(bytes.Trim(secret.Data[projectEntry], "\ufeff \t\r\n")); id != "" && !strings.EqualFold(id, projectID) {
		return phase.Stuck(phase.CredentialsInvalid, "the %s in the Secret %s differs from spec.projectID", projectEntry, key)
	}
	cloud, err := c.connector.Open(secret.Data[serviceAccountEntry], projectID, cluster.Spec.Region)
	if err != nil {
		return phase.Stuck(phase.CredentialsInvalid, "the %s in the Secret %s %w", serviceAccountEntry, key, err)
	}
	c.secret, c.cloud = secret, cloud
	return phase.Done(phase.Available)
}
