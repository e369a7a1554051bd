package clusterstack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"
	"testing/fstest"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/github"
	"github.com/seatrial/seatrial/fakecloud/oci"
	"github.com/seatrial/seatrial/operator/clusterstack"
	"github.com/seatrial/seatrial/steps"
)

const maxOthers = 1000

// source is a scenario's release source.
type source struct {
	options clusterstack.Options
	publish func(tag string, how publication, files map[string][]byte)
}

func gitHub(cloud *fakecloud.Cloud) (*source, error) {
	api := github.New(cloud)
	url, err := api.URL()
	return &source{
		clusterstack.Options{GitHub: &clusterstack.GitHub{URL: url, Owner: github.Owner, Repository: github.Repository, Token: api.NewToken()}},
		func(tag string, how publication, files map[string][]byte) {
			api.Publish(github.Release{Tag: tag, Title: how.Title, Draft: how.Draft, Assets: files})
		},
	}, err
}

func registry(cloud *fakecloud.Cloud) (*source, error) {
	api := oci.New(cloud, oci.Options{})
	url, err := api.URL()
	name, password := api.NewUser()
	repository := strings.TrimPrefix(url, "http://") + "/" + oci.Repository
	return &source{
		clusterstack.Options{OCI: &clusterstack.OCI{Repository: repository, Username: name, Password: password, PlainHTTP: true}},
		func(tag string, _ publication, files map[string][]byte) { api.Publish(tag, files) },
	}, err
}

func folder(*fakecloud.Cloud) (*source, error) {
	disk := fstest.MapFS{}
	return &source{clusterstack.Options{Folder: disk}, func(tag string, _ publication, files map[string][]byte) {
		dir := path.Join("cluster-stacks", tag)
		maps.DeleteFunc(disk, func(name string, _ *fstest.MapFile) bool { return path.Dir(name) == dir })
		for name, content := range files {
			disk[path.Join(dir, name)] = &fstest.MapFile{Data: content}
		}
	}}, nil
}

func sourceSteps() []steps.Step {
	return []steps.Step{{
		Wording: `the release source is (GitHub|an OCI registry|a local folder|not configured)`,
		Help:    "GitHub is the default. It must come before the first release and the first ClusterStack.",
		Example: `the release source is an OCI registry`,
		Bind:    chooseSource,
	}, {
		Wording: `the release source publishes "RELEASE"[ (with:)]`,
		Help: "Valid assets for that release name, with Kubernetes at patch level 0; any other name gets none. It replaces a release of that name. " +
			"The doc string may have assets and templates (of the class chart), each by file name, where null leaves a file out; " +
			"padding, the MiB to add to the chart; and on GitHub, title and draft.",
		Example: `the release source publishes "docker-ferrol-1-27-v1"`,
		Bind:    publish,
	}, {
		Wording: `the release source publishes <number> other releases`,
		Help:    "Releases of another stack, with no assets. An OCI registry lists them first; GitHub lists whatever was published last first.",
		Example: `the release source publishes 100 other releases`,
		Bind:    publishOthers,
	}, {
		Wording: `the ClusterStack webhooks are not installed`,
		Help:    "From now on they admit everything, which leaves the controllers' own guards to be tested.",
		Example: `the ClusterStack webhooks are not installed`,
		Bind: func(steps.Args) steps.Action {
			return withControllers(func(c *controllers) error {
				c.noWebhooks = true
				return nil
			})
		},
	}}
}

func chooseSource(a steps.Args) steps.Action {
	open := gitHub
	switch {
	case a.Chose("an oci registry"):
		open = registry
	case a.Chose("a local folder"):
		open = folder
	case a.Chose("not configured"):
		open = func(*fakecloud.Cloud) (*source, error) { return &source{}, nil }
	}
	return withControllers(func(c *controllers) (err error) {
		if c.chosen != nil {
			return errors.New("a release source is in use already: put this step before the first release and the first ClusterStack")
		}
		c.chosen, err = open(c.cloud)
		return err
	})
}

func publish(a steps.Args) steps.Action {
	tag := a.Text("RELEASE")
	how := publication{Title: new(tag)}
	if a.Chose("with:") {
		decoder := json.NewDecoder(bytes.NewReader(a.Document()))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&how); err != nil {
			a.Refuse(fmt.Errorf("the doc string may have assets, templates, padding, title and draft: %w", err))
		}
	}
	a.Refuse(how.check(tag))
	return withControllers(func(c *controllers) error {
		files, err := how.files(tag)
		if err != nil {
			return err
		}
		return c.publish(tag, how, files)
	})
}

func publishOthers(a steps.Args) steps.Action {
	count := a.Number(maxOthers)
	return withControllers(func(c *controllers) error {
		for range count {
			c.others++
			tag := fmt.Sprintf("aaa-other-1-27-v%d", c.others)
			if err := c.publish(tag, publication{Title: &tag}, nil); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *controllers) publish(tag string, how publication, files map[string][]byte) error {
	to, err := c.source()
	switch {
	case err != nil:
		return err
	case to.publish == nil:
		return errors.New("there is no release source to publish to")
	case how.Draft && to.options.GitHub == nil:
		return errors.New("only GitHub has drafts")
	}
	to.publish(tag, how, files)
	return nil
}
