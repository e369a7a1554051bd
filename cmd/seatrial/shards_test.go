package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/yaml"
)

func TestTheManualsShardsAreTheWholeSuite(t *testing.T) {
	g := gomega.NewWithT(t)
	read := func(name string) []byte {
		text, err := os.ReadFile("../../docs/examples/" + name)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return text
	}
	list := func(command, variable string) []string {
		shell := exec.CommandContext(t.Context(), "sh", "-c", command+" --list")
		shell.Dir, shell.Env = "../..", append(os.Environ(), variable)
		out, err := shell.Output()
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return slices.Collect(strings.Lines(string(out)))
	}
	whole := slices.Sorted(slices.Values(list("seatrial run features", "SHARD=")))

	var job batchv1.Job
	g.Expect(yaml.UnmarshalStrict(read("indexed-job.yaml"), &job)).To(gomega.Succeed())
	var ofJob []string
	for index := range *job.Spec.Completions {
		ofJob = append(ofJob, list(job.Spec.Template.Spec.Containers[0].Command[2], fmt.Sprint("JOB_COMPLETION_INDEX=", index))...)
	}
	g.Expect(slices.Sorted(slices.Values(ofJob))).To(gomega.Equal(whole))

	var workflow struct {
		Jobs map[string]struct {
			Strategy struct{ Matrix struct{ Shard []int } }
			Steps    []struct{ Run string }
		}
	}
	g.Expect(yaml.Unmarshal(read("matrix.yaml"), &workflow)).To(gomega.Succeed())
	var ofMatrix []string
	matrix := workflow.Jobs["scenarios"]
	for _, step := range matrix.Steps {
		for _, shard := range matrix.Strategy.Matrix.Shard {
			if strings.HasPrefix(step.Run, "seatrial run") {
				ofMatrix = append(ofMatrix, list(step.Run, fmt.Sprintf("SHARD=%d/%d", shard, len(matrix.Strategy.Matrix.Shard)))...)
			}
		}
	}
	g.Expect(slices.Sorted(slices.Values(ofMatrix))).To(gomega.Equal(whole))
}
