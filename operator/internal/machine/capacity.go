package machine

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/internal/phase"
)

// Size is what a machine type has.
type Size struct{ CPUs, MemoryMiB, GPUs int64 }

// Capacity returns a machine template's status.capacity, by which the cluster autoscaler scales from zero.
func (s Size) Capacity() corev1.ResourceList {
	capacity := corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewQuantity(s.CPUs, resource.DecimalSI),
		corev1.ResourceMemory: *resource.NewQuantity(s.MemoryMiB<<20, resource.BinarySI),
	}
	if s.GPUs > 0 {
		capacity["nvidia.com/gpu"] = *resource.NewQuantity(s.GPUs, resource.DecimalSI)
	}
	return capacity
}

// CapacityIsCurrent reports whether a template's capacity was read for its present spec.
// A machine type never changes its size, so the cloud need not be asked again.
func CapacityIsCurrent(template phase.Object, capacity corev1.ResourceList) bool {
	ready := meta.FindStatusCondition(template.GetConditions(), phase.Ready)
	return len(capacity) > 0 && ready != nil && ready.Status == metav1.ConditionTrue && ready.ObservedGeneration == template.GetGeneration()
}
