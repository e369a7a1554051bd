package explore

import (
	"fmt"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// watchFilter runs the operator with a filter from the start, and gives its label to all that steps created. Those objects must then
// become ready as they do with no filter, which they cannot if the operator leaves the label off an object that it makes for itself.
func (v *variations) watchFilter() {
	const value = "watched"
	// What Cluster API stamps from a template has the label only if the template says so.
	if slices.ContainsFunc(v.members, func(m *member) bool { return m.reconciled && !m.named && !m.made }) {
		return
	}
	var labels, claims []step
	for _, m := range v.where(func(m *member) bool { return m.named }) {
		patch := fmt.Sprintf("{metadata: {labels: {%s: %s}}}", clusterv1.WatchLabel, value)
		labels = append(labels, withDocument(premise("I patch %s with:", v.words(m)), patch))
		if m.reconciled && m.isReady() {
			claims = append(claims, wait("%s is ready", v.words(m)))
		}
	}
	if len(claims) == 0 {
		return
	}
	filter := premise("the operator runs with the watch filter %q", value)
	// A new label need not wake an operator that goes by the generation.
	look := []step{premise("the operator restarts")}
	v.add("the operator runs with a watch filter", v.hindered(0, filter, labels, look, claims)).isAboutAll = true
}
