package process

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// isBusy reports whether a thread of a process or of its descendants is running, or waits only for a
// processor or a disk. That tells a starved operator from an idle one. Without Linux's /proc it is false.
func isBusy(pid int) bool { return hasBusyThread(strconv.Itoa(pid)) }

// awaitIdle returns once a process is not isBusy, for which there is no event, or after a second of one that stays so.
func awaitIdle(pid int) {
	for began := time.Now(); isBusy(pid) && time.Since(began) < time.Second; {
		time.Sleep(2 * time.Millisecond)
	}
}

func hasBusyThread(pid string) bool {
	tasks, _ := filepath.Glob("/proc/" + pid + "/task/*") // The pattern is well formed.
	for _, task := range tasks {
		// A thread that has just ended reads as empty.
		stat, _ := os.ReadFile(task + "/stat")
		children, _ := os.ReadFile(task + "/children")
		// The state follows the program's name, which is in brackets and may hold anything.
		state := string(stat[strings.LastIndexByte(string(stat), ')')+1:])
		if strings.HasPrefix(state, " R") || strings.HasPrefix(state, " D") {
			return true
		}
		for child := range strings.FieldsSeq(string(children)) {
			if hasBusyThread(child) {
				return true
			}
		}
	}
	return false
}
