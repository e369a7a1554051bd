// Mutants puts known hazards back into our operator, one at a time and at build
// time, and reports whether the features and exploration catch each.
// Run it from the root of the repository.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
	"time"
)

func main() {
	check := flag.Bool("check", false, "only check that each mutant still applies and compiles")
	budget := flag.Duration("hunt", 0, "only hunt in each mutant's family, with no features and this `budget`")
	only := flag.String("run", "", "only the mutants whose name matches this `regexp`")
	flag.Parse()
	if err := run(*only, *check, *budget); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(1)
	}
}

func run(only string, check bool, budget time.Duration) (err error) {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "seatrial-mutants-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	const row = "%-62s  %-10s  %-8s  %s\n"
	if !check && budget == 0 {
		fmt.Printf(row, "Mutant", "About", "Features", "Exploration")
	}
	tried, hunted := 0, 0
	for _, m := range all() {
		if !wanted.MatchString(m.name) || ctx.Err() != nil {
			continue
		}
		tried++
		t := trial{m, folder}
		if check {
			err = errors.Join(err, t.named(t.build(ctx, m.packages()...)))
			continue
		}
		if budget > 0 {
			found, problem := t.hunt(ctx, budget)
			fmt.Printf("%-62s  %s\n", m.name, found)
			if strings.HasPrefix(found, caught) {
				hunted++
			}
			err = errors.Join(err, t.named(problem))
			continue
		}
		v, problem := t.judge(ctx)
		if problem == nil {
			fmt.Printf(row, m.name, m.topic, v.features, v.exploration)
			problem = v.shortfall(m)
		}
		err = errors.Join(err, t.named(problem))
	}
	if tried == 0 {
		return fmt.Errorf("no mutant is named like %q", only)
	}
	if budget > 0 && !check {
		fmt.Printf("The hunt caught %d of %d mutants\n", hunted, tried)
	}
	if err = errors.Join(err, ctx.Err()); err == nil && budget == 0 {
		fmt.Printf("%d mutants, all as they should be\n", tried)
	}
	return err
}
