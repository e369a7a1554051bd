package capture

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/source"
)

var errTooLong = fmt.Errorf("the scenario would be over the limit of %d MiB for a feature file: dump one namespace or one cluster", source.MaxFileSize>>20)

// Capturer writes scenarios for one subject.
type Capturer struct {
	clouds []cloud.Definition
	// inferrers holds one for each cloud that can be rebuilt, by its name.
	inferrers map[string]Inferrer
	engine    *engine.Engine
	crds      map[schema.GroupKind]*apiextensionsv1.CustomResourceDefinition
	// schemas holds the versions that a world serves. Each is read when a dump first has it.
	schemas map[schema.GroupVersionKind]func() *kindSchema
	allowed AllowList
}

// New returns a Capturer. The list is of what the subject's controllers need, besides Cluster API's. It needs no control plane.
func New(subject script.Subject, inferrers map[string]Inferrer, allowed AllowList) (*Capturer, error) {
	linter := engine.New(engine.Options{Subject: subject})
	blueprint, err := linter.Vocabulary.Blueprint()
	if err != nil {
		return nil, err
	}
	c := &Capturer{
		clouds: subject.Clouds, inferrers: inferrers, engine: linter, allowed: allowed.withClusterAPI(),
		crds:    map[schema.GroupKind]*apiextensionsv1.CustomResourceDefinition{},
		schemas: map[schema.GroupVersionKind]func() *kindSchema{},
	}
	for _, crd := range blueprint.CRDs() {
		kind := schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
		c.crds[kind] = crd
		for _, version := range crd.Spec.Versions {
			if version.Served {
				c.schemas[kind.WithVersion(version.Name)] = sync.OnceValue(func() *kindSchema { return newKindSchema(version) })
			}
		}
	}
	return c, nil
}

// Scenario returns a feature file, and notes on where it departs from the dump.
// Every error is about the input, and none quotes a secret in it.
func (c *Capturer) Scenario(files []File) (text string, notes []string, err error) {
	var all []item
	for _, file := range files {
		parsed, err := parse(file)
		if err != nil {
			return "", nil, err
		}
		all = append(all, parsed...)
	}
	dumped := timeOfDump(all)
	d, err := c.choose(all)
	if err != nil {
		return "", nil, err
	}
	// These read messages and times, which the scenario does not keep.
	d.readAbsent()
	d.nodes = readNodes(d)
	outdated := readRollouts(d, dumped)

	tidy(d)
	// Whatever comes after the filter, the inventories too, sees no other text of the dump.
	c.filter(d)
	c.dropRefused(d)
	if len(d.objects) == 0 {
		return "", d.notes.forUser(), errors.New("the dump has no object that a scenario can restore: try kubectl get cluster-api,secrets -o yaml")
	}
	// Refuse before the work of the inventory, which would be in vain.
	if d.objectsExceed(source.MaxFileSize) {
		return "", nil, errTooLong
	}
	d.link(outdated)
	inventory := c.infer(d)
	if inventory.err != nil {
		return "", nil, inventory.err
	}
	d.supplyClusterSecrets()

	text = render(d, inventory, planNodes(d, inventory))
	return text, d.notes.forUser(), c.lint(text)
}

func (c *Capturer) lint(text string) error {
	if len(text) > source.MaxFileSize {
		return errTooLong
	}
	scenarios, err := feature.Parse("the scenario", []byte(text))
	if err == nil {
		err = cmp.Or(c.engine.Check(scenarios[0])...)
	}
	if mistake, ok := errors.AsType[*source.Error](err); ok && mistake.Line > 0 {
		line := strings.Split(text, "\n")[mistake.Line-1]
		return fmt.Errorf("the dump gives a step that would not pass lint: %s\n%s", mistake.Message, line)
	}
	return err
}
