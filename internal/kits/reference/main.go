// Command reference writes the manual's page of steps to the file it is given.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/steps"
)

//go:generate go run . ../../../docs/steps.md

func main() {
	var page bytes.Buffer
	steps.NewEngine(steps.Options{Kits: kits.All()}).Reference(&page)
	if err := os.WriteFile(os.Args[1], page.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
