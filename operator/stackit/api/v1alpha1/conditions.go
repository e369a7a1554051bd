package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// GetConditions returns the conditions.
func (c *StackitCluster) GetConditions() []metav1.Condition { return c.Status.Conditions }

// SetConditions replaces the conditions.
func (c *StackitCluster) SetConditions(all []metav1.Condition) { c.Status.Conditions = all }

// GetConditions returns the conditions.
func (m *StackitMachine) GetConditions() []metav1.Condition { return m.Status.Conditions }

// SetConditions replaces the conditions.
func (m *StackitMachine) SetConditions(all []metav1.Condition) { m.Status.Conditions = all }

// GetConditions returns the conditions.
func (t *StackitMachineTemplate) GetConditions() []metav1.Condition { return t.Status.Conditions }

// SetConditions replaces the conditions.
func (t *StackitMachineTemplate) SetConditions(all []metav1.Condition) { t.Status.Conditions = all }
