package hunt

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/seatrial/seatrial/internal/source"
)

// How far a hunt gets varies, so one may miss what the hunt before it found. Each finding's file
// therefore ends with a comment that names its trial, and the next hunt begins with those.

const witnessComment = "# Found in the life %q, by the trial %q."

var (
	titleLine   = regexp.MustCompile(`(?mi)^\s*Feature:(.*)$`)
	witnessLine = regexp.MustCompile(`(?m)# Found in the life .*$`)
)

func (w witness) comment() string { return fmt.Sprintf(witnessComment, w.Life, w.Trial) + "\n" }

// ReadEarlier takes note of the findings that earlier hunts have written into a folder. It passes over any other file there.
func (a *Accepted) ReadEarlier(folder string) {
	names, _ := fs.Glob(os.DirFS(folder), "*.feature") // The pattern is valid, and a missing folder has none.
	for _, name := range names {
		text, err := source.ReadText(source.Disk, filepath.Join(folder, name))
		title := titleLine.FindSubmatch(text)
		if err != nil || title == nil {
			continue
		}
		found := acceptance{Finding: strings.TrimSpace(string(title[1]))}
		if _, err := fmt.Sscanf(string(witnessLine.Find(text)), witnessComment, &found.Witness.Life, &found.Witness.Trial); err == nil {
			a.earlier = append(a.earlier, found)
		}
	}
}
