package controlplane

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/seatrial/seatrial/internal/kube/batch"
)

// Alive ends when either server does, with a cause that names it and quotes the end of its output.
func (p *Plane) Alive() context.Context { return p.alive }

// launch starts a server with its output on a pipe, whose end shows that it has exited. envtest does not report that.
func (p *Plane) launch(name string, start func() error, stdout, stderr *io.Writer) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	*stdout, *stderr = writer, writer
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		var own output
		_, _ = io.Copy(io.MultiWriter(&p.output, &own), reader) // An error ends the output too.
		_ = reader.Close()
		p.died(fmt.Errorf("the control plane's %s has died%s", name, own.tail()))
	}()
	err = batch.Start(start)
	_ = writer.Close()
	if err != nil {
		// Wait for the end of its output, so that the error can quote it.
		p.sandbox.close()
		<-ended
	}
	return err
}
