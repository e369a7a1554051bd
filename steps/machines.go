package steps

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
)

const (
	mostMachines      = 1000
	kubernetesVersion = "v1.34.0"
)

func machineSteps() []step {
	return append([]step{{
		wording: `I add <number> (control plane|worker) machine[s] to cluster <name>[ with no bootstrap data][[ and] (with:)]`,
		help: "Creates Machines NAME-cp-0, NAME-worker-0 and so on, each with an infrastructure machine of the same name and bootstrap data " +
			"in the Secret MACHINE-bootstrap. The doc string is merged into each infrastructure machine.",
		example: `I add 3 control plane machines to cluster "demo"`,
		act: func(a *args) action {
			a.refuse(a.lacks().Machine)
			count := a.number("number", mostMachines)
			order := machineOrder{a.named("Cluster"), a.Chose("control plane"), !a.Chose("with no bootstrap data"), a.machineOverrides()}
			return func(s *scene) error {
				for range count {
					if err := s.addMachine(order); err != nil {
						return err
					}
				}
				return nil
			}
		},
	}, {
		wording: `I give Machine <name> bootstrap data`,
		help:    "Does what a bootstrap provider would, for a machine that was added with no bootstrap data.",
		example: `I give Machine "demo-worker-0" bootstrap data`,
		act: func(a *args) action {
			key := a.named("Machine")
			return func(s *scene) error {
				machine, err := s.existing(key)
				if err != nil {
					return err
				}
				if err := s.supplyBootstrapData(machine); err != nil {
					return err
				}
				return s.patch(machine, document.Fields{"spec": document.Fields{"bootstrap": document.Fields{"dataSecretName": bootstrapSecret(key.Name)}}})
			}
		},
	}, {
		wording: `the node of <object> becomes[ not] ready`,
		help:    "Overrides the simulated kubelet of a Machine, before or after its Node appears.",
		example: `the node of Machine "demo-cp-0" becomes not ready`,
		act: func(a *args) action {
			machine, ready := a.objectOfKind("Machine"), !a.Chose("not")
			return func(s *scene) error {
				key, err := s.narrow(machine)
				if err != nil {
					return err
				}
				s.mustApply(s.hasNodeFromNow(key), key.String()+" had no Node while it was in force")
				s.SetNodeReady(key, ready)
				return nil
			}
		},
	}, {
		wording: `cluster <name> has <count> node[s]`,
		help:    "Counts the Nodes in the workload cluster. One appears when a Machine's server runs, and goes with the server.",
		example: `cluster "demo" has 3 nodes`,
		assert: func(a *args) check {
			cluster, count := a.named("Cluster"), a.count()
			return func(s *scene) error {
				if s.Last(cluster) == nil {
					return s.neverExisted(cluster)
				}
				return expectCount(count, s.Nodes(cluster), nil)
			}
		},
	}}, deploymentSteps()...)
}

type machineOrder struct {
	cluster      object.Key
	controlPlane bool
	bootstrapped bool
	overrides    document.Fields
}

func (s *scene) addMachine(order machineOrder) error {
	infrastructureCluster, provider, err := s.infrastructureOf(order.cluster)
	if err != nil {
		return err
	}
	role, labels := "worker", map[string]string{clusterv1.ClusterNameLabel: order.cluster.Name}
	if order.controlPlane {
		role, labels[clusterv1.MachineControlPlaneLabel] = "cp", ""
	}
	name := s.unusedName(object.NewKey(object.CoreKind("Machine"), order.cluster.Namespace, ""), order.cluster.Name+"-"+role, 0)

	fixture := provider.Machine(infrastructureCluster)
	fixture.SetNamespace(order.cluster.Namespace)
	fixture.SetName(name)
	fixture.SetLabels(maps.Clone(labels))
	infrastructure, err := s.create(fixture, order.overrides)
	if err != nil {
		return err
	}
	spec := machineSpec(order.cluster.Name, infrastructure, bootstrapSecret(name))
	if !order.bootstrapped {
		// The webhook wants the field or a bootstrap provider. Empty, it names no Secret.
		spec.Bootstrap.DataSecretName = new("")
	}
	// A MachineSet, too, gives it the finalizer from the start.
	metadata := metav1.ObjectMeta{Namespace: order.cluster.Namespace, Name: name, Labels: labels, Finalizers: []string{clusterv1.MachineFinalizer}}
	machine, err := s.create(&clusterv1.Machine{ObjectMeta: metadata, Spec: spec}, nil)
	if err != nil || !order.bootstrapped {
		return err
	}
	return s.supplyBootstrapData(machine)
}

func machineSpec(cluster string, infrastructure *unstructured.Unstructured, bootstrapSecret string) clusterv1.MachineSpec {
	return clusterv1.MachineSpec{
		ClusterName: cluster, Version: kubernetesVersion, InfrastructureRef: referenceTo(infrastructure),
		Bootstrap: clusterv1.Bootstrap{DataSecretName: &bootstrapSecret},
	}
}

func bootstrapSecret(owner string) string { return owner + "-bootstrap" }

// supplyBootstrapData makes the Secret of a Machine or a MachineDeployment.
func (s *scene) supplyBootstrapData(owner *unstructured.Unstructured) error {
	secret := clusterSecret(owner, object.Text(owner, "spec", "clusterName"), bootstrapSecret(owner.GetName()), "#cloud-config\nruncmd: [kubeadm join]\n")
	secret.Data["format"] = []byte("cloud-config")
	return s.put(secret)
}
