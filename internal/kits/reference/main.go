// Command reference writes the manual's page of steps to the file it is given.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/manual"
)

//go:generate go run . ../../../docs/steps.md

func main() {
	var page bytes.Buffer
	manual.Reference(engine.New(engine.Options{Subject: kits.Subject()}).Vocabulary, &page)
	if err := os.WriteFile(os.Args[1], page.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
