package upstream

import (
	"context"

	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// isScenery holds for a Cluster or Machine that the operator did not create and nobody has applied. Such a one starts
// with no managedFields, which are half the cost of each write to it. The API server begins them at the first
// server-side apply, and that conflicts with all that is set by then, as it would have anyway.
const isScenery = `'system:masters' in request.userInfo.groups && has(object.metadata.managedFields) &&
	object.metadata.managedFields.all(entry, entry.operation == 'Update')`

const untrackPath = "/untrack"

// untrack is a webhook because a create is always tracked, whatever its client sends.
var untrack = &admission.Webhook{Handler: admission.HandlerFunc(func(context.Context, admission.Request) admission.Response {
	return admission.Patched("", jsonpatch.NewOperation("remove", "/metadata/managedFields", nil))
})}

func untrackWebhook(at admissionv1.WebhookClientConfig) admissionv1.MutatingWebhook {
	version := clusterv1.GroupVersion
	return admissionv1.MutatingWebhook{
		Name: "untrack.seatrial.dev", ClientConfig: at,
		SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
		MatchConditions: []admissionv1.MatchCondition{{Name: "scenery", Expression: isScenery}},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: []string{version.Group}, APIVersions: []string{version.Version}, Resources: []string{"clusters", "machines"}},
		}},
	}
}
