package v1alpha2

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// LinodeFirewall is a Cloud Firewall.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=linodefirewalls,scope=Namespaced,categories=cluster-api,shortName=lfw
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha2"
// +kubebuilder:metadata:labels="cluster.x-k8s.io/provider=infrastructure-linode"
// +kubebuilder:metadata:labels="clusterctl.cluster.x-k8s.io="
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=`.metadata.labels.cluster\.x-k8s\.io/cluster-name`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="ID",type=integer,JSONPath=`.spec.firewallID`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type LinodeFirewall struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:XValidation:rule="!has(oldSelf.firewallID) || !has(self.firewallID) || self.firewallID == oldSelf.firewallID",message="firewallID is immutable"
	Spec   LinodeFirewallSpec `json:"spec"`
	Status Status             `json:"status,omitempty,omitzero"`
}

// LinodeFirewallSpec is the wanted state of a LinodeFirewall.
type LinodeFirewallSpec struct {
	// FirewallID is an existing firewall, which takes these rules and outlives this object. Unset, the operator creates
	// one and writes its ID here.
	// +kubebuilder:validation:Minimum=1
	FirewallID *int `json:"firewallID,omitempty"`

	// Enabled turns the firewall on. Unset, it filters nothing.
	// +kubebuilder:default=false
	Enabled bool `json:"enabled,omitempty"`

	// InboundPolicy is for traffic that no rule matches. Unset means ACCEPT.
	// +kubebuilder:default=ACCEPT
	InboundPolicy Verdict `json:"inboundPolicy,omitempty"`

	// InboundRules apply in order.
	InboundRules []FirewallRule `json:"inboundRules,omitempty"`

	// InboundRuleRefs is not implemented: setting it is reported in the Ready condition.
	InboundRuleRefs []corev1.ObjectReference `json:"inboundRuleRefs,omitempty"`

	// OutboundPolicy is for traffic that no rule matches. Unset means ACCEPT.
	// +kubebuilder:default=ACCEPT
	OutboundPolicy Verdict `json:"outboundPolicy,omitempty"`

	// OutboundRules apply in order.
	OutboundRules []FirewallRule `json:"outboundRules,omitempty"`

	// OutboundRuleRefs is not implemented: setting it is reported in the Ready condition.
	OutboundRuleRefs []corev1.ObjectReference `json:"outboundRuleRefs,omitempty"`

	// CredentialsRef names a Secret with the key apiToken. Unset, the manager's token is used.
	CredentialsRef *corev1.SecretReference `json:"credentialsRef,omitempty"`
}

// Verdict is what a firewall does with traffic.
//
// +kubebuilder:validation:Enum=ACCEPT;DROP
type Verdict string

// FirewallRule matches traffic by protocol, port and the address at the far end.
//
// +kubebuilder:validation:XValidation:rule="!has(self.ports) || self.protocol in ['TCP', 'UDP']",message="only TCP and UDP rules can have ports"
type FirewallRule struct {
	Action Verdict `json:"action"`

	// +kubebuilder:validation:MinLength=3
	Label string `json:"label"`

	// +kubebuilder:validation:MaxLength=100
	Description string `json:"description,omitempty"`

	// +kubebuilder:validation:Enum=TCP;UDP;ICMP;IPENCAP
	Protocol string `json:"protocol"`

	// Ports lists ports and ranges, such as "22, 30000-32767". Unset means all.
	Ports string `json:"ports,omitempty"`

	// Addresses must hold at least one address or network.
	Addresses FirewallAddresses `json:"addresses,omitempty,omitzero"`

	// AddressSetRefs is not implemented: setting it is reported in the Ready condition.
	AddressSetRefs []corev1.ObjectReference `json:"addressSetRefs,omitempty"`
}

// FirewallAddresses lists addresses and CIDRs.
type FirewallAddresses struct {
	IPv4 []string `json:"ipv4,omitempty"`
	IPv6 []string `json:"ipv6,omitempty"`
}

// LinodeFirewallList is a list of LinodeFirewall objects.
//
// +kubebuilder:object:root=true
type LinodeFirewallList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []LinodeFirewall `json:"items"`
}
