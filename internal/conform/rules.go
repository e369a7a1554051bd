// Package conform grades an infrastructure provider against Cluster API's provider
// contract, with static checks of its CRDs and the scenarios of scenarios/contract.
package conform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/spelling"
)

// Level is how much the contract insists on a rule.
type Level string

const (
	must Level = "MUST"
	// mustIf binds a provider that has the feature.
	mustIf Level = "MUST if"
	should Level = "SHOULD"
	may    Level = "MAY"
	// flow comes from the contract's typical workflow, and derived from upstream's practice.
	flow    Level = "flow"
	derived Level = "derived"
)

func (l Level) binds() bool { return l == must || l == mustIf }

// Rule is one demand of the contract. The scenarios tagged @rule-NAME judge it, and its static check if it has one.
type Rule struct {
	Name  string
	Level Level
	Says  string

	static func(*Provider) finding
	// vital marks a static check without which no scenario can work.
	vital bool
	// invariant is the only one that its scenarios are held to, so that one fault cannot break every rule.
	invariant string
	// exempt says why its scenarios do not apply to a provider, or "".
	exempt func(*Provider) string
	// precluded says why a provider's profile shows that it breaks the rule, or "".
	precluded func(*Provider) string
}

// Rules are in the order of the report.
var Rules = []Rule{
	{Name: "namespaced", Level: must, Says: "The cluster, the machine and their templates are namespaced", static: namespaced, vital: true},
	{Name: "crd-name", Level: must, Says: "A CRD's name is the plural of its kind, a dot and its group", static: crdName, vital: true},
	{Name: "list-kind", Level: must, Says: "The list of a kind is `KINDList`", static: listKind, vital: true},
	{Name: "contract-label", Level: must, Says: "Each CRD's contract label names versions that it serves", static: contractLabel, vital: true},
	{Name: "contract-fields", Level: must, Says: "The schemas have the fields that Cluster API reads under that contract", static: contractFields, vital: true},
	{Name: "clusterctl-metadata", Level: mustIf, Says: "The labels agree with the newest release series in `metadata.yaml`", static: clusterctlMetadata},
	{Name: "core-access", Level: mustIf, Says: "A provider in a group of its own lets Cluster API read and write its kinds", static: coreAccess},
	{Name: "object-metadata", Level: must, Says: "Labels, annotations and owners are kept"},
	{Name: "machine-template", Level: must, Says: "There is a machine template, from which machines can be stamped", static: machineTemplate},
	{Name: "cluster-template", Level: mustIf, Says: "A cluster template has the same shape", static: clusterTemplate},
	{Name: "template-dry-run", Level: mustIf, Says: "A template's immutability yields to the topology controller's dry run", exempt: noClusterClass},
	{Name: "template-capacity", Level: may, Says: "A machine template reports its capacity, for scaling from zero"},

	{Name: "cluster-provisioned", Level: must, Says: "The cluster is provisioned when its infrastructure is complete"},
	{Name: "endpoint", Level: mustIf, Says: "An endpoint that the provider makes is in `spec.controlPlaneEndpoint`"},
	{Name: "endpoint-wait", Level: should, Says: "A provider that makes no endpoint waits for the Cluster's"},
	{Name: "failure-domains", Level: mustIf, Says: "There are from 1 to 100 failure domains, with unique names"},
	{Name: "machine-provisioned", Level: must, Says: "The machine is provisioned when its server is complete"},
	{Name: "provider-id", Level: must, Says: "`spec.providerID` is the ID that the Node will carry"},
	{Name: "placement", Level: mustIf, Says: "The server is in the Machine's failure domain"},
	{Name: "placement-reported", Level: may, Says: "`status.failureDomain` is where the server is"},
	{Name: "addresses", Level: mustIf, Says: "`status.addresses` are the server's, with known types"},
	{Name: "machine-waits", Level: flow, Says: "No server is made before the cluster is provisioned and there is bootstrap data"},
	{Name: "bootstrap-data", Level: flow, Says: "The Machine's bootstrap data reaches the cloud with its server"},
	{Name: "load-balancer-members", Level: flow, Says: "Control plane machines join the load balancer and leave it"},
	{Name: "no-replacement", Level: should, Says: "A change in place does not replace the server"},

	{Name: "conditions", Level: should, Says: "There are conditions, each with a type and a status"},
	{Name: "ready-condition", Level: should, Says: "`Ready` covers the whole life, deletion included"},
	{Name: "failure-condition", Level: should, Says: "A failure for good is a condition with a reason"},
	{Name: "complete-when-provisioned", Level: derived, Says: "Endpoint, failure domains and provider ID are there when provisioned turns true", invariant: "endpoint"},
	{Name: "settles", Level: derived, Says: "A settled object stops changing"},

	{Name: "owner-wait", Level: flow, Says: "An object with no owner is left alone"},
	{Name: "finalizer-first", Level: flow, Says: "A finalizer is stored before anything is made in the cloud", invariant: "finalizer"},
	{Name: "finalizer-last", Level: flow, Says: "The finalizer goes only once the cloud's resources have"},
	{Name: "finalizer-restored", Level: derived, Says: "Stripped finalizers and owners come back"},
	{Name: "delete-unprovisioned", Level: flow, Says: "A machine's deletion does not wait for the cluster to be provisioned"},
	{Name: "delete-ownerless", Level: flow, Says: "A deleted object with no owner goes"},
	{Name: "delete-missing", Level: derived, Says: "A resource that is already gone blocks no deletion"},

	{Name: "pause-cluster", Level: should, Says: "Reconciling stops while the Cluster is paused"},
	{Name: "pause-annotation", Level: should, Says: "It stops for an object with the pause annotation, whatever its value"},
	{Name: "paused-condition", Level: should, Says: "A `Paused` condition shows the pause"},
	{Name: "external-untouched", Level: should, Says: "An externally managed cluster is not written"},
	{Name: "external-machines", Level: should, Says: "Its machines work once its manager has provisioned it"},
	// The proposal for externally managed clusters suggests this against a risk. The contract itself does not ask for it.
	{Name: "external-for-good", Level: may, Says: "Its annotation cannot be removed", exempt: noAdmission},
	{Name: "own-credentials", Level: mustIf, Says: "Clusters can have different credentials", precluded: sharedCredentials},
	{Name: "watch-filter", Level: should, Says: "A watch filter confines the operator", exempt: noWatchFilter},

	{Name: "move-discovery", Level: mustIf, Says: "All that must move is owned by the Cluster or labelled for a move"},
	{Name: "move-spares-cloud", Level: mustIf, Says: "Deleting the paused objects at the source leaves the cloud alone"},
	{Name: "move-status", Level: should, Says: "The status is rebuilt after a move"},
	{Name: "move-adopts", Level: derived, Says: "What is in the cloud is adopted, not made again"},
	{Name: "move-manageable", Level: derived, Says: "A moved cluster can be changed and deleted"},
}

func (r Rule) tag() string { return "@rule-" + r.Name }

// Find returns the name of a rule as it is spelt here.
func Find(name string) (string, error) {
	given := strings.ToLower(strings.TrimSpace(name))
	nearest := slices.MinFunc(Rules, func(a, b Rule) int { return spelling.Distance(given, a.Name) - spelling.Distance(given, b.Name) })
	if nearest.Name != given {
		return "", fmt.Errorf("there is no rule %q: the nearest is %s", name, nearest.Name)
	}
	return given, nil
}

func noClusterClass(p *Provider) string {
	if p.clusterTemplate == nil {
		return "there is no cluster template, so no ClusterClass can use the provider"
	}
	return ""
}

func noAdmission(p *Provider) string {
	if p.profile != nil && len(p.profile.Manifests.Validating) == 0 {
		return "the profile names no validating webhooks"
	}
	return ""
}

func sharedCredentials(p *Provider) string {
	switch file := p.fixtures.ClusterFile; {
	case p.fixtures.OneToken:
		return "the operator is started with one token for all clusters, and the profile's cluster has no Secret with ${CLOUD_TOKEN}"
	case file != nil && file.SharesSecret():
		return "the Secret in " + file.Path + " is the same for every cluster; if the provider lets a cluster choose, put ${NAME} in its name"
	}
	return ""
}

func noWatchFilter(p *Provider) string {
	if p.profile != nil && !p.profile.TakesWatchFilter() {
		return "the profile does not hand ${WATCH_FILTER} to the operator"
	}
	return ""
}
