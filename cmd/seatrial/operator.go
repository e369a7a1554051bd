package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/spf13/cobra"
	tclog "github.com/testcontainers/testcontainers-go/log"

	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/docker"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/lockstep"
	"github.com/seatrial/seatrial/internal/driver/process"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/overlay"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
)

// operatorFlags are the flags that say whose operator a command is about, and how it runs.
type operatorFlags struct {
	path, cover                string
	strict, realTime, noReplay bool
	// profile is nil for the built-in operator, and until load.
	profile *profile.Profile
	// external is the subject that the profile describes.
	external script.Subject
	// virtual is that subject's operator if it runs in virtual time, and otherwise nil.
	virtual *lockstep.Operator
}

func (f *operatorFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.path, "operator", "", "test the operator that the file `PROFILE` describes, in place of the built-in one")
}

func (f *operatorFlags) addRealTime(command *cobra.Command) {
	command.Flags().BoolVar(&f.realTime, "real-time", false, "let waits take as long as they say; with build: in the profile, make a plain build")
}

func (f *operatorFlags) addNoReplay(command *cobra.Command) {
	command.Flags().BoolVar(&f.noReplay, "no-replay", false, "send every write to the API server, also one that it has answered before")
}

func (f *operatorFlags) addCover(command *cobra.Command) {
	command.Flags().StringVar(&f.cover, "cover", "", "write a Go coverage profile of the manager from seatrial build to `FILE`")
}

// load reads and checks the profile, if there is one. It builds nothing.
func (f *operatorFlags) load(command *cobra.Command) (err error) {
	// An empty value is an unset shell variable, and must not pass by testing the built-in operator.
	if command.Flags().Changed("operator") {
		err = f.loadProfile()
	}
	if err == nil && command.Flags().Changed("cover") && (f.virtual == nil || f.cover == "") {
		err = errors.New("--cover needs a file, and a manager in virtual time: one with build: in the profile that --operator names")
	}
	if err != nil {
		return inputError(err)
	}
	return nil
}

func (f *operatorFlags) loadProfile() (err error) {
	if f.path == "" {
		return errors.New("--operator needs the path of a profile")
	}
	if f.profile, err = profile.Load(f.path); err != nil {
		return err
	}
	if f.external, err = kits.External(f.profile, f.newOperator); err != nil {
		return err
	}
	return f.engine(io.Discard).Err()
}

// newOperator chooses the driver.
func (f *operatorFlags) newOperator(p *profile.Profile, definition *cloud.Definition, fence profile.Fence) (driver.Operator, error) {
	program, missing := p.FindProgram() // Only a command that runs it minds that there is none.
	prebuilt := p.Program != "" && overlay.Inspect(program).VirtualTime
	switch {
	case prebuilt && f.realTime:
		return nil, p.Mistake("command", "this program comes from seatrial build, and cannot run with --real-time: name a plain one, or use build:")
	case prebuilt, p.Build != "" && !f.realTime:
		f.virtual = &lockstep.Operator{Profile: p, Program: program}
		if definition != nil {
			f.virtual.Cloud = *definition
		}
		return f.virtual, p.CheckConfined()
	case p.Image != "":
		return process.Launcher(docker.Launch).NewOperator(p, definition, fence)
	}
	operator, err := process.Launcher(nil).NewOperator(p, definition, fence)
	if err != nil && p.Program != "" {
		// A missing program may be one from seatrial build, whose profile is right to name no endpoint.
		return nil, errors.Join(missing, err)
	}
	return operator, err
}

// loadForVirtualTime is load and prepare, for a command that cannot work in real time.
func (f *operatorFlags) loadForVirtualTime(command *cobra.Command) error {
	if err := f.load(command); err != nil || f.profile == nil {
		return err
	}
	if f.virtual == nil {
		return inputError(f.profile.Mistake("command", command.Name()+" needs virtual time: give the manager's package as build:, or name a program from seatrial build"))
	}
	return f.prepareVirtualTime(command)
}

// prepare makes sure that the loaded operator can be started, and suits a run's options to it.
func (f *operatorFlags) prepare(command *cobra.Command, options *runner.Options) error {
	if f.profile == nil {
		return nil
	}
	if f.virtual != nil {
		return f.prepareVirtualTime(command)
	}
	if f.profile.HasFixedPort() {
		options.Parallel = 1
	}
	// "within" takes as long as the operator does, whatever maxWait says.
	if !command.Flags().Changed("timeout") {
		options.Timeout = 0
	}
	return f.prepareRealTime(command)
}

func (f *operatorFlags) prepareRealTime(command *cobra.Command) (err error) {
	switch {
	case f.profile.Build != "":
		f.profile.Program, err = build(command, overlay.Options{Dir: f.profile.Dir(), Package: f.profile.Build, Plain: true, Progress: os.Stderr})
		return err
	case f.profile.Image == "":
		_, err = f.profile.FindProgram()
	default:
		tclog.SetDefault(log.New(io.Discard, "", 0))
		err = docker.Check(command.Context(), f.profile.Image)
	}
	if err == nil || errors.Is(err, docker.ErrNoDocker) {
		return err
	}
	return inputError(err)
}

func (f *operatorFlags) prepareVirtualTime(command *cobra.Command) (err error) {
	if f.cover != "" {
		// This finds a path that cannot be written before the run, and lets no earlier profile outlive it.
		if err := os.WriteFile(f.cover, nil, 0o644); err != nil {
			return inputError(fmt.Errorf("--cover: %w", err))
		}
	}
	if f.profile.Build != "" {
		f.virtual.Program, err = build(command, overlay.Options{Dir: f.profile.Dir(), Package: f.profile.Build, Cover: f.cover != "", Progress: os.Stderr})
	}
	if err != nil || f.cover == "" {
		return err
	}
	if !overlay.Inspect(f.virtual.Program).Cover {
		return inputError(f.profile.Mistake("command", "--cover needs a program from seatrial build --cover"))
	}
	f.virtual.Coverage, err = os.MkdirTemp("", "seatrial-coverage-")
	return err
}

// finish writes the coverage profile, if one was asked for. If it cannot, that takes the place of the command's result.
func (f *operatorFlags) finish(command *cobra.Command, result *error) {
	if f.virtual == nil || f.virtual.Coverage == "" {
		return
	}
	err := overlay.WriteCoverage(command.Context(), f.profile.Dir(), f.virtual.Coverage, f.cover)
	if err := errors.Join(err, os.RemoveAll(f.virtual.Coverage)); err != nil {
		*result = fmt.Errorf("writing the coverage profile: %w", err)
	}
}

func (f *operatorFlags) engine(progress io.Writer) *engine.Engine {
	subject := f.external
	if f.profile == nil {
		subject = kits.Subject()
	}
	return engine.New(engine.Options{Subject: subject, Progress: progress, Strict: f.strict, NoReplay: f.noReplay})
}

// rerun returns the flags that a scenario needs to run again alike.
func (f *operatorFlags) rerun() (flags report.Rerun) {
	if f.profile != nil {
		flags = append(flags, "--operator", f.path)
	}
	if f.profile != nil && f.profile.Build != "" && f.realTime {
		flags = append(flags, "--real-time")
	}
	if f.strict {
		flags = append(flags, "--strict")
	}
	if f.noReplay {
		flags = append(flags, "--no-replay")
	}
	return flags
}
