package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"slices"
	"strings"
	"testing"
)

type file struct {
	tar.Header
	content string
}

func plain(name, content string) file {
	return file{tar.Header{Name: name, Size: int64(len(content))}, content}
}

func padding(name string, mib int) file { return plain(name, strings.Repeat(" ", mib<<20)) }

// pack returns a chart named c that also has these files.
func pack(t *testing.T, files ...file) string {
	var archive bytes.Buffer
	zipped, err := gzip.NewWriterLevel(&archive, gzip.BestSpeed)
	packed := tar.NewWriter(zipped)
	for _, f := range append([]file{plain("c/Chart.yaml", "{apiVersion: v2, name: c, version: v1}")}, files...) {
		errHeader := packed.WriteHeader(&f.Header)
		_, errContent := packed.Write([]byte(f.content))
		err = errors.Join(err, errHeader, errContent)
	}
	if err := errors.Join(err, packed.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return archive.String()
}

func TestLoadChart(t *testing.T) {
	nested := func(depth int) string {
		archive := pack(t)
		for range depth {
			archive = pack(t, plain("c/charts/c.tgz", archive))
		}
		return archive
	}
	half, small := pack(t, padding("c/pad", 17)), pack(t)
	longHeader := file{Header: tar.Header{Name: "c/empty", PAXRecords: map[string]string{"comment": strings.Repeat(" ", 900<<10)}}}
	const tooLarge = "more than 32 MiB"
	for name, tc := range map[string]struct{ archive, refusal string }{
		"just under the limit":              {pack(t, padding("c/pad", 31)), ""},
		"one large file":                    {pack(t, padding("c/pad", 32)), tooLarge},
		"files that add up":                 {pack(t, padding("c/a", 17), padding("c/b", 17)), tooLarge},
		"headers that add up":               {pack(t, slices.Repeat([]file{longHeader}, 40)...), tooLarge},
		"subcharts that add up":             {pack(t, plain("c/charts/a.tgz", half), plain("c/charts/b.tgz", half)), tooLarge},
		"subcharts with untidy names":       {pack(t, plain("c/charts/a.tgz/.", half), plain(`c\charts\b.tgz\.`, half)), tooLarge},
		"subcharts nested to the limit":     {nested(maxNesting), ""},
		"subcharts nested deeper":           {nested(maxNesting + 1), "nested more than 5 deep"},
		"a parent folder":                   {pack(t, plain("c/../../escape", "x")), "parent directory"},
		"a parent folder, from Windows":     {pack(t, plain(`c\..\..\escape`, "x")), "parent directory"},
		"a parent folder in a subchart":     {pack(t, plain("c/charts/a.tgz", pack(t, plain("c/../../escape", "x")))), "parent directory"},
		"an absolute path":                  {pack(t, plain("c//escape", "x")), "absolute paths"},
		"a drive":                           {pack(t, plain("c/d:/escape", "x")), "illegally named"},
		"a file beside the chart's folder":  {pack(t, plain("escape", "x")), "outside the base directory"},
		"an archive that was cut short":     {small[:len(small)/2], "unexpected EOF"},
		"something other than an archive":   {"<html>Not Found</html>", "gzip"},
		"a subchart that is not an archive": {pack(t, plain("c/charts/a.tgz", "<html>Not Found</html>")), "gzip"},
		"an archive with nothing in it":     {"", "EOF"},
		"a folder with an archive's name":   {pack(t, file{Header: tar.Header{Name: "c/old.tgz/", Typeflag: tar.TypeDir}}), ""},
	} {
		switch _, err := loadChart([]byte(tc.archive)); {
		case (err == nil) != (tc.refusal == ""), err != nil && !strings.Contains(err.Error(), tc.refusal):
			t.Errorf("%s: got %v, want %q", name, err, tc.refusal)
		}
	}
}

func TestALinkInAChartIsNotFollowed(t *testing.T) {
	link := file{Header: tar.Header{Name: "c/link", Typeflag: tar.TypeSymlink, Linkname: "archive_test.go"}}
	loaded, err := loadChart([]byte(pack(t, link)))
	if err != nil || len(loaded.Files) != 1 || len(loaded.Files[0].Data) > 0 {
		t.Fatalf("got %+v, %v", loaded, err)
	}
}
