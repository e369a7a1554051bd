// Package starter writes the files that a project begins with.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"text/template"

	"github.com/seatrial/seatrial/operator/config"
)

//go:embed files
var files embed.FS

// Write adds the files that dir lacks, and tells out of each.
func Write(dir string, out io.Writer) error {
	p, err := inspect(dir)
	if err != nil {
		return err
	}
	// GitHub's expressions have the usual delimiters.
	templates, err := template.New("").Delims("[[", "]]").ParseFS(files, "files/*")
	if err != nil {
		return err
	}
	for _, name := range []string{"features/first.feature", "operator.yaml", ".github/workflows/seatrial.yaml"} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, path.Base(name)+".tmpl", p); err != nil {
			return err
		}
		if err := create(filepath.Join(dir, name), text.Bytes(), out); err != nil {
			return err
		}
	}
	if p.Main == "" {
		if err := copyCRDs(p.Cloud, filepath.Join(dir, "crds"), out); err != nil {
			return err
		}
	}
	return templates.ExecuteTemplate(out, "next.tmpl", p)
}

func copyCRDs(cloud, dir string, out io.Writer) error {
	names, _ := fs.Glob(config.FS, cloud+"/crd/*.yaml") // The pattern is well formed.
	for _, name := range names {
		text, err := config.FS.ReadFile(name)
		if err == nil {
			err = create(filepath.Join(dir, path.Base(name)), text, out)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// create writes a file unless anything has its name, even a link that leads nowhere.
func create(name string, text []byte, out io.Writer) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		_, err = fmt.Fprintln(out, "kept ", name, "as it is")
		return err
	} else if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name)) // Half a file would be kept the next time.
	}
	_, err = fmt.Fprintln(out, "wrote", name)
	return err
}
