package cluster

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

func TestBackendIP(t *testing.T) {
	for _, test := range []struct {
		internal    string
		vpcBackends bool
		want        string
	}{
		{"10.0.0.2 192.168.128.5", false, "192.168.128.5"},
		{"10.0.0.2 192.168.128.5", true, "10.0.0.2"},
		{"192.168.128.5 192.168.127.5", true, "192.168.127.5"},
		{"fd00::1 192.168.255.5", true, "192.168.255.5"},
		{"10.0.0.2", false, ""},
		{"", true, ""},
	} {
		m := member{addresses: []clusterv1.MachineAddress{{Type: clusterv1.MachineExternalIP, Address: "203.0.113.1"}}}
		for ip := range strings.FieldsSeq(test.internal) {
			m.addresses = append(m.addresses, clusterv1.MachineAddress{Type: clusterv1.MachineInternalIP, Address: ip})
		}
		if got, ok := m.backendIP(test.vpcBackends); ok != (test.want != "") || ok && got.String() != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestServing(t *testing.T) {
	for conditions, want := range map[string]bool{
		"":                                       false,
		"Ready=True":                             true,
		"Ready=Unknown":                          false,
		"Ready=False APIServerPodHealthy=True":   true,
		"Ready=True APIServerPodHealthy=Unknown": false,
		"APIServerPodHealthy=True EtcdMemberHealthy=Unknown": true,
		"APIServerPodHealthy=True EtcdMemberHealthy=False":   false,
	} {
		m := &clusterv1.Machine{}
		for condition := range strings.FieldsSeq(conditions) {
			name, status, _ := strings.Cut(condition, "=")
			m.Status.Conditions = append(m.Status.Conditions, metav1.Condition{Type: name, Status: metav1.ConditionStatus(status)})
		}
		if serving(m) != want {
			t.Errorf("%q: want %v", conditions, want)
		}
	}
}
