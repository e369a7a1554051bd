package profile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"go.yaml.in/yaml/v3"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/yamltext"
)

// manifest is one document of a file that a profile names.
type manifest struct {
	path, kind string
	line       int
	json       []byte
}

func (m manifest) mistake(message string) error {
	return &feature.Error{Path: m.path, Line: m.line, Message: message}
}

func (m manifest) decode(into any) error {
	if err := json.Unmarshal(m.json, into); err != nil {
		return m.mistake(fmt.Sprintf("this is not a well-formed %s: %v", m.kind, err))
	}
	return nil
}

// manifests returns the documents of some kinds in a field's files and folders. Each of those must have one.
func (p *Profile) manifests(field string, paths []string, kinds ...string) (all []manifest, _ error) {
	for _, path := range paths {
		files := []string{p.resolve(path)}
		if _, err := os.Stat(files[0]); err != nil {
			return nil, p.mistake(field, fmt.Sprintf("%s: %v; paths are relative to the profile", files[0], errors.Unwrap(err)))
		}
		if entries, err := os.ReadDir(files[0]); err == nil {
			files = nil
			for _, entry := range entries {
				if slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(entry.Name()))) && !strings.HasPrefix(entry.Name(), ".") {
					files = append(files, filepath.Join(p.resolve(path), entry.Name()))
				}
			}
		}
		before := len(all)
		for _, file := range files {
			found, err := readManifests(file, kinds)
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
		}
		if len(all) == before {
			return nil, p.mistake(field, fmt.Sprintf("%s holds no %s; folders are not searched in depth", path, strings.Join(kinds, " or ")))
		}
	}
	return all, nil
}

func readManifests(path string, kinds []string) (found []manifest, _ error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	var meter yamltext.Meter
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return found, nil
		} else if err != nil {
			return nil, inFile(path, yamltext.Explain(text, err))
		}
		if past := meter.Add(&node); past != nil {
			return nil, inFile(path, past)
		}
		var head struct{ Kind string }
		if node.Decode(&head) != nil || !slices.Contains(kinds, head.Kind) {
			continue // A folder may also hold a kustomization, or patches.
		}
		m := manifest{path: path, kind: head.Kind, line: node.Content[0].Line}
		var fields map[string]any
		if err = node.Decode(&fields); err == nil {
			m.json, err = json.Marshal(fields)
		}
		if err != nil {
			return nil, inFile(path, yamltext.Explain(text, err))
		}
		found = append(found, m)
	}
}

// ReadConfig reads CRDs and roles as a profile's fields crds, crdLabels and rbac would, into
// the layout of Profile.Config. A mistake that is in no file is laid on the origin.
func ReadConfig(origin string, crds []string, crdLabels map[string]string, rbac []string) (fs.FS, error) {
	p := &Profile{Path: origin}
	err := p.takeConfig(&written{crds: crds, crdLabels: crdLabels, rbac: rbac})
	return p.Config, err
}

func (p *Profile) takeConfig(w *written) error {
	config := fstest.MapFS{}
	p.Config = config
	add := func(name string, document any) error {
		text, err := json.Marshal(document)
		config[name] = &fstest.MapFile{Data: text}
		return err
	}
	crds, errCRDs := p.readCRDs(w.crds, w.crdLabels)
	for name, crd := range crds {
		errCRDs = errors.Join(errCRDs, add("crd/"+name+".yaml", crd))
	}
	rules, errRules := p.readRules(w.rbac)
	return errors.Join(errCRDs, errRules, add("rbac/role.yaml", rbacv1.ClusterRole{Rules: rules}))
}

func (p *Profile) readCRDs(paths []string, added map[string]string) (map[string]*apiextensionsv1.CustomResourceDefinition, error) {
	found, err := p.manifests("crds", paths, "CustomResourceDefinition")
	if err != nil {
		return nil, err
	}
	crds := map[string]*apiextensionsv1.CustomResourceDefinition{}
	for _, m := range found {
		crd := &apiextensionsv1.CustomResourceDefinition{}
		if err := m.decode(crd); err != nil {
			return nil, err
		}
		switch conversion := crd.Spec.Conversion; {
		case crd.Spec.Group == clusterv1.GroupVersion.Group:
			continue // Cluster API's own are installed to match its controllers.
		case len(crd.Spec.Versions) == 0 || crd.Name != crd.Spec.Names.Plural+"."+crd.Spec.Group:
			return nil, m.mistake("this is not a whole CRD; if it is a kustomize patch, name the folder with the bases")
		case len(crd.Spec.Versions) > 1 && conversion != nil && conversion.Strategy == apiextensionsv1.WebhookConverter:
			return nil, m.mistake("conversion webhooks are not served: give the CRD without spec.conversion, and use one of its versions")
		}
		crd.ObjectMeta = metav1.ObjectMeta{Name: crd.Name, Annotations: crd.Annotations, Labels: labels.Merge(crd.Labels, added)}
		crd.Spec.Conversion, crd.Status = nil, apiextensionsv1.CustomResourceDefinitionStatus{}
		crds[crd.Name] = crd
	}
	if len(crds) == 0 {
		return nil, p.mistake("crds", "a profile needs crds: the files or folders with the operator's own CRDs")
	}
	return crds, p.checkLabels(added)
}

func (p *Profile) checkLabels(added map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(added)) {
		if _, err := labels.ValidatedSelectorFromSet(labels.Set{name: added[name]}); err != nil {
			return p.mistake("crdLabels."+name, fmt.Sprintf("%s: %s is not a valid label", name, added[name]))
		}
	}
	return nil
}

// readRules grants a Role's rules in every namespace, since the operator has none of its own.
func (p *Profile) readRules(paths []string) (rules []rbacv1.PolicyRule, _ error) {
	if len(paths) == 0 {
		all := []string{"*"}
		return []rbacv1.PolicyRule{{Verbs: all, APIGroups: all, Resources: all}, {Verbs: all, NonResourceURLs: all}}, nil
	}
	found, err := p.manifests("rbac", paths, "ClusterRole", "Role")
	for _, m := range found {
		var role rbacv1.ClusterRole
		err = errors.Join(err, m.decode(&role))
		rules = append(rules, role.Rules...)
		if m.kind == "ClusterRole" && role.Labels[AggregateLabel] == "true" {
			p.CoreRules = append(p.CoreRules, role.Rules...)
		}
	}
	return rules, err
}

func (p *Profile) takeWebhooks(paths []string) error {
	const validating, mutating = "ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"
	found, err := p.manifests("webhooks", paths, validating, mutating)
	for _, m := range found {
		keepPath := func(name string, config *admissionv1.WebhookClientConfig) {
			if config.Service == nil || config.Service.Path == nil {
				err = errors.Join(err, m.mistake(fmt.Sprintf("the webhook %s needs clientConfig.service.path", name)))
				return
			}
			*config = admissionv1.WebhookClientConfig{URL: new("/" + strings.TrimPrefix(*config.Service.Path, "/"))}
		}
		var checks admissionv1.ValidatingWebhookConfiguration
		var changes admissionv1.MutatingWebhookConfiguration
		if m.kind == validating {
			err = errors.Join(err, m.decode(&checks))
		} else {
			err = errors.Join(err, m.decode(&changes))
		}
		for _, webhook := range checks.Webhooks {
			keepPath(webhook.Name, &webhook.ClientConfig)
			p.Validating = append(p.Validating, webhook)
		}
		for _, webhook := range changes.Webhooks {
			keepPath(webhook.Name, &webhook.ClientConfig)
			p.Mutating = append(p.Mutating, webhook)
		}
	}
	return err
}
