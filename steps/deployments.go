package steps

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
)

func deploymentSteps() []step {
	return []step{{
		wording: `I add a MachineDeployment "DEPLOYMENT" of <number> worker[s] to cluster <name>[ (with:)]`,
		help: "Creates a MachineDeployment, its bootstrap data and the infrastructure machine template DEPLOYMENT-1. " +
			"Its Machines are labelled cluster.x-k8s.io/deployment-name=DEPLOYMENT. The doc string is merged into the infrastructure machine.",
		example: `I add a MachineDeployment "workers" of 2 workers to cluster "demo"`,
		act: func(a *args) action {
			a.refuse(a.lacks().Machine)
			name, replicas := a.text("DEPLOYMENT"), a.number("number", mostMachines)
			cluster, overrides := a.named("Cluster"), a.machineOverrides()
			return func(s *scene) error { return s.addDeployment(cluster, name, replicas, overrides) }
		},
	}, {
		wording: `I roll MachineDeployment <name> to a new template[ (with:)]`,
		help:    "Copies its infrastructure machine template as DEPLOYMENT-2 and so on, with the doc string merged into the machine, and points the MachineDeployment at the copy.",
		example: `I roll MachineDeployment "workers" to a new template`,
		act: func(a *args) action {
			key, overrides := a.named("MachineDeployment"), a.machineOverrides()
			return func(s *scene) error { return s.rollDeployment(key, overrides) }
		},
	}}
}

func (s *scene) addDeployment(cluster object.Key, name string, replicas int, overrides document.Fields) error {
	infrastructureCluster, provider, err := s.infrastructureOf(cluster)
	if err != nil {
		return err
	}
	machine, err := s.merged(provider.Machine(infrastructureCluster), nil)
	if err != nil {
		return err
	}
	model := &unstructured.Unstructured{Object: document.Fields{"spec": document.Fields{"template": document.Fields{"spec": machine.Object["spec"]}}}}
	model.SetGroupVersionKind(machine.GroupVersionKind().GroupVersion().WithKind(machine.GetKind() + clusterv1.TemplateSuffix))
	model.SetNamespace(cluster.Namespace)
	template, err := s.copyTemplate(model, name, overrides)
	if err != nil {
		return err
	}
	labels := map[string]string{clusterv1.MachineDeploymentNameLabel: name}
	deployment, err := s.create(&clusterv1.MachineDeployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: cluster.Namespace, Name: name},
		Spec: clusterv1.MachineDeploymentSpec{
			ClusterName: cluster.Name, Replicas: new(int32(replicas)),
			Selector: metav1.LabelSelector{MatchLabels: labels},
			Template: clusterv1.MachineTemplateSpec{
				ObjectMeta: clusterv1.ObjectMeta{Labels: labels},
				Spec:       machineSpec(cluster.Name, template, bootstrapSecret(name)),
			},
		},
	}, nil)
	if err != nil {
		return err
	}
	return s.supplyBootstrapData(deployment)
}

func (s *scene) rollDeployment(key object.Key, overrides document.Fields) error {
	deployment, err := s.existing(key)
	if err != nil {
		return err
	}
	model, err := s.templateOf(deployment)
	if err != nil {
		return err
	}
	template, err := s.copyTemplate(model, key.Name, overrides)
	if err != nil {
		return err
	}
	return s.patch(deployment, document.Fields{"spec": document.Fields{"template": document.Fields{"spec": document.Fields{"infrastructureRef": referenceTo(template)}}}})
}

// templateOf returns the infrastructure machine template of a MachineDeployment.
func (s *scene) templateOf(deployment *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	machine, _, _ := unstructured.NestedMap(deployment.Object, "spec", "template")
	key, named := object.Infrastructure(&unstructured.Unstructured{Object: machine})
	if !named {
		return nil, fmt.Errorf("%s has no machine template", object.KeyOf(deployment))
	}
	key.Namespace = deployment.GetNamespace()
	return s.existing(key)
}

// copyTemplate creates a deployment's next template from the spec of a model.
func (s *scene) copyTemplate(model *unstructured.Unstructured, deployment string, overrides document.Fields) (*unstructured.Unstructured, error) {
	template := &unstructured.Unstructured{Object: document.Fields{"spec": model.DeepCopy().Object["spec"]}}
	template.SetGroupVersionKind(model.GroupVersionKind())
	template.SetNamespace(model.GetNamespace())
	template.SetName(s.unusedName(object.KeyOf(model), deployment, 1))
	if overrides != nil {
		overrides = document.Fields{"spec": document.Fields{"template": overrides}}
	}
	return s.create(template, overrides)
}
