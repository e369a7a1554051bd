package outside

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Busy reports whether a thread of a process or of its descendants is running, or waits only for a
// processor or a disk. That tells a starved operator from an idle one. Without Linux's /proc it is false.
func Busy(pid int) bool { return busy(strconv.Itoa(pid)) }

// AwaitIdle returns once a process is not Busy, for which there is no event, or after a second of one that stays so.
func AwaitIdle(pid int) {
	for began := time.Now(); Busy(pid) && time.Since(began) < time.Second; {
		time.Sleep(2 * time.Millisecond)
	}
}

func busy(pid string) bool {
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
			if busy(child) {
				return true
			}
		}
	}
	return false
}
