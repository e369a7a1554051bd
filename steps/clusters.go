package steps

import (
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
)

// readyWithin is how long "a ready cluster" waits.
const readyWithin = 30 * time.Minute

func clusterSteps() []step {
	return append([]step{{
		wording: `a[ ready][ <cloud>] cluster[s] <name><extras>[[ and] (with:)]`,
		help: "Creates a Cluster and its infrastructure cluster of that name, with a load balancer, and the Secret NAME-credentials. " +
			"The cloud is STACKIT unless given; with --operator it is the profile's. With `ready`, time passes until the infrastructure cluster is ready, 30 minutes at most. " +
			"A bastion (STACKIT only) allows 198.51.100.0/24, and its cloud-init is the key user-data of the ConfigMap NAME-cloud-init. " +
			"The doc string is merged into the infrastructure cluster before it is created.",
		example: `a ready STACKIT cluster "demo" with a bastion`,
		act:     createCluster,
		relax:   relaxCluster,
	}, {
		wording: `the infrastructure of cluster <name> is ready`,
		help:    "What `a ready cluster` waits for, whichever kind the infrastructure cluster is.",
		example: `the infrastructure of cluster "demo" is ready`,
		assert: func(a *args) check {
			key := a.named("Cluster")
			return func(s *scene) error {
				cluster, err := s.existing(key)
				if err != nil {
					return err
				}
				infrastructure, named := object.Infrastructure(cluster)
				if !named {
					return fmt.Errorf("%s names no infrastructure cluster", key)
				}
				return s.beReady(infrastructure, true)
			}
		},
	}, {
		wording: `I move cluster <name>`,
		help: "What clusterctl move does, without its preconditions: pause; delete the Cluster and all it owns, dependents first, and " +
			"recreate them with new UIDs and no status, with no reconcile in between; unpause. The operator restarts, as it would be another one.",
		example: `I move cluster "demo"`,
		act: func(a *args) action {
			cluster := a.named("Cluster")
			return func(s *scene) error { return s.move(cluster) }
		},
	}}, credentialSteps()...)
}

// cloudKit reads a <cloud>. Without one it returns the default kit.
func (a *args) cloudKit() Kit {
	var clouds []string
	for _, kit := range a.engine.options.Kits {
		if kit.Cloud == "" {
			continue
		}
		if !a.has("cloud") || strings.EqualFold(kit.Cloud, a.Value("cloud")) {
			return kit
		}
		clouds = append(clouds, kit.Cloud)
	}
	a.onlyInProcess("the profile's cloud is " + strings.Join(clouds, ", "))
	a.refuse(fmt.Errorf("unknown cloud %q: the clouds are %s", a.Value("cloud"), strings.Join(clouds, ", ")))
	return Kit{}
}

// lacks returns the fixtures that the default kit cannot make.
func (a *args) lacks() Lacks { return a.cloudKit().Lacks }

func createCluster(a *args) action {
	kit, key := a.cloudKit(), a.named("Cluster")
	overrides := a.overrides("Cluster", kit)
	extras, ready := strings.ToLower(a.Value("extras")), a.Chose("ready")
	order := ClusterOrder{Namespace: key.Namespace, Name: key.Name, Secret: defaultSecret(key), Bastion: strings.Contains(extras, "bastion")}
	if order.Bastion && !kit.Bastions {
		a.refuse(fmt.Errorf("a %s cluster cannot have a bastion", kit.Cloud))
	}
	if strings.Count(extras, "credential") > 1 {
		a.refuse(errors.New("a cluster has one Secret: choose malformed, revoked or no credentials"))
	}
	if a.refuse(kit.Lacks.Cluster); strings.Contains(extras, "credential") {
		a.refuse(kit.Lacks.Credentials)
	}
	launch := a.clusterFromProfile(key, extras, overrides)
	if launch == nil {
		launch = func(s *scene, provider Provider) (object.Key, error) {
			if err := s.supplyCredentials(provider, key.Namespace, order.Secret, extras); err != nil {
				return object.Key{}, err
			}
			return s.launchCluster(provider, order, overrides)
		}
	}
	return func(s *scene) error {
		s.lastCloud = kit.Cloud
		if err := s.ensureNamespace(key.Namespace); err != nil {
			return err
		}
		infrastructure, err := launch(s, s.Member(kit.Name).(Provider))
		if err != nil || !ready {
			return err
		}
		return s.within(readyWithin, func(s *scene) error { return s.beReady(infrastructure, true) })
	}
}

func (s *scene) launchCluster(provider Provider, order ClusterOrder, overrides document.Fields) (object.Key, error) {
	fixture, others := provider.Cluster(order)
	for _, other := range others {
		if err := s.put(other); err != nil {
			return object.Key{}, err
		}
	}
	infrastructure, err := s.create(fixture, overrides)
	if err != nil {
		return object.Key{}, err
	}
	cluster := &clusterv1.Cluster{
		// Cluster API would spend a write on the finalizer before it did anything else.
		ObjectMeta: metav1.ObjectMeta{Namespace: order.Namespace, Name: order.Name, Finalizers: []string{clusterv1.ClusterFinalizer}},
		Spec:       clusterv1.ClusterSpec{InfrastructureRef: referenceTo(infrastructure)},
	}
	owner, err := s.create(cluster, nil)
	if err != nil {
		return object.Key{}, err
	}
	return object.KeyOf(infrastructure), s.supplyKubeconfig(owner)
}

// supplyKubeconfig makes the Secret for which the Cluster controller would otherwise look every 30 seconds.
func (s *scene) supplyKubeconfig(cluster *unstructured.Unstructured) error {
	return s.put(clusterSecret(cluster, cluster.GetName(), cluster.GetName()+"-kubeconfig", "apiVersion: v1\nkind: Config\n"))
}

// clusterSecret is a Secret as Cluster API's providers make them. It goes with its owner.
func clusterSecret(owner *unstructured.Unstructured, cluster, name, value string) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: owner.GetNamespace(), Name: name,
			Labels:          map[string]string{clusterv1.ClusterNameLabel: cluster},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: owner.GetAPIVersion(), Kind: owner.GetKind(), Name: owner.GetName(), UID: owner.GetUID()}},
		},
		Type: clusterv1.ClusterSecretType,
		Data: SecretData{"value": []byte(value)},
	}
}

func referenceTo(o *unstructured.Unstructured) clusterv1.ContractVersionedObjectReference {
	return clusterv1.ContractVersionedObjectReference{APIGroup: o.GroupVersionKind().Group, Kind: o.GetKind(), Name: o.GetName()}
}

// infrastructureOf returns a Cluster's infrastructure cluster, as it is or last was, and its provider.
func (s *scene) infrastructureOf(cluster object.Key) (*unstructured.Unstructured, Provider, error) {
	if s.Last(cluster) == nil {
		return nil, nil, s.neverExisted(cluster)
	}
	key, _ := object.Infrastructure(s.Last(cluster))
	provider, ok := s.MemberOf(key.GroupKind()).(Provider)
	if !ok || s.Last(key) == nil {
		return nil, nil, fmt.Errorf("%s has no infrastructure cluster of the operator's", cluster)
	}
	return s.Last(key), provider, nil
}
