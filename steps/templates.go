package steps

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/script/template"
)

func templateSteps() []step {
	return []step{{
		wording: `I apply the template "PATH"[ (with:)]`,
		help: "Applies a clusterctl template, or what kustomize builds from a folder, with clusterctl's variable substitution. " +
			"The table has a name and a value in each row. The path is relative to the feature file. See templates.md.",
		example: `I apply the template "../templates/linode/cluster-template.yaml" with:
| CLUSTER_NAME       | demo               |
| KUBERNETES_VERSION | v1.34.1            |
| LINODE_TOKEN       | ${CLOUD_TOKEN}     |
| LINODE_REGION      | us-ord             |
| LINODE_IMAGE       | linode/ubuntu22.04 |`,
		act: applyTemplate,
	}}
}

func applyTemplate(a *args) action {
	values := a.templateValues()
	t, err := template.Render(a.scenario, a.text("PATH"), values)
	if mistake, ok := errors.AsType[*feature.Error](err); ok && mistake.Line > 0 {
		a.refuseAt(mistake.Path, mistake.Line, errors.New(mistake.Message))
	}
	if a.refuse(err); err != nil {
		return nil
	}
	objects := t.Objects
	for _, class := range slices.Sorted(maps.Keys(t.Classes)) {
		objects = slices.Concat(t.Classes[class], objects)
	}
	a.checkTemplateKinds(objects)
	return func(s *scene) error {
		s.warnings = append(s.warnings, t.Doubts...)
		if namespace, given := values[template.Namespace]; given {
			s.retarget(t.Objects, namespace)
		}
		for _, o := range t.Objects {
			if class := template.ClassOf(o); s.Get(class) == nil {
				s.retarget(t.Classes[class.Name], class.Namespace)
				if err := s.applyAll(t.Classes[class.Name]); err != nil {
					return err
				}
			}
		}
		return s.applyAll(t.Objects)
	}
}

// templateValues reads the table of variables. A first row that only names the columns is left out.
func (a *args) templateValues() map[string]string {
	if !a.Chose("with:") {
		return nil
	}
	a.attachmentRead = true
	if len(a.step.Table) == 0 || len(a.step.Table[0]) != 2 {
		a.refuse(errors.New("this step needs a table below it, with two columns: | NAME | value |"))
		return nil
	}
	values := map[string]string{}
	for n, row := range a.step.Table {
		name := row[0]
		if n == 0 && strings.EqualFold(row[1], "value") {
			continue
		}
		if _, repeated := values[name]; repeated {
			a.refuse(fmt.Errorf("the table has two rows for %s", name))
		} else if !variableName.MatchString(name) {
			a.refuse(fmt.Errorf("%q is not the name of a variable: write it as in CLUSTER_NAME", name))
		}
		values[name] = a.fill(row[1])
	}
	if namespace, given := values[template.Namespace]; given && len(validation.IsDNS1123Label(namespace)) > 0 {
		a.refuse(fmt.Errorf("%q cannot be the %s: use lower-case letters, digits and hyphens", namespace, template.Namespace))
	}
	return values
}

// checkTemplateKinds names all the unknown kinds at once, since the template is someone else's.
func (a *args) checkTemplateKinds(objects []*unstructured.Unstructured) {
	var unknown []string
	for _, o := range objects {
		if o.GetKind() == crdKind {
			a.kinds = append(a.kinds, object.Text(o, "spec", "names", "kind"))
			a.noteCRD(o)
		}
		if slices.Contains(a.kinds, o.GetKind()) {
			continue
		}
		line := o.GetKind() + " in " + o.GetAPIVersion()
		if nearest := grammar.Nearest(o.GetKind(), a.kinds); template.Misspells(o.GetKind(), nearest) {
			line += ": did you mean " + nearest + "?"
		}
		if !slices.Contains(unknown, line) {
			unknown = append(unknown, line)
		}
	}
	if len(unknown) > 0 {
		a.refuse(fmt.Errorf("the template has kinds that are not known:\n  %s\n%s", strings.Join(unknown, "\n  "), howToAddKind))
	}
}

// retarget puts objects in a namespace, whichever they name, as clusterctl does.
func (s *scene) retarget(objects []*unstructured.Unstructured, namespace string) {
	for _, o := range objects {
		if kind, known := s.Kind(o.GroupVersionKind().GroupKind()); kind.Namespaced || !known {
			o.SetNamespace(namespace)
		}
	}
}
