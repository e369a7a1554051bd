//go:build go1.24

package agent

import (
	"fmt"
	"net/url"
	"path"
	"runtime"
	"strings"
)

// moduleFolder is the provider's, as stacks have it. This file is two folders below that.
var moduleFolder = func() string {
	_, file, _, _ := runtime.Caller(0)
	return path.Dir(path.Dir(path.Dir(file))) + "/"
}()

func callers() *runtime.Frames {
	counters := make([]uintptr, 64)
	return runtime.CallersFrames(counters[:runtime.Callers(2, counters)])
}

// callSite returns the innermost file and line that the provider's authors wrote, or "". Generated wrappers and
// RoundTrip methods are passed over, since every request goes through them. It is escaped as a URL's path.
func callSite() string {
	for frames, more := callers(), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		file, inModule := strings.CutPrefix(frame.File, moduleFolder)
		isBorrowed := strings.HasPrefix(file, "vendor/") || strings.HasPrefix(file, "seatrial_overlay/")
		isWrapper := strings.HasSuffix(file, ".gen.go") || strings.HasPrefix(path.Base(file), "zz_") || strings.HasSuffix(frame.Function, ".RoundTrip")
		if inModule && !isBorrowed && !isWrapper {
			return fmt.Sprint((&url.URL{Path: file}).EscapedPath(), ":", frame.Line)
		}
	}
	return ""
}

// panicSite names the function and line that panicked, which is the first below the runtime's own.
func panicSite() string {
	for frames, panicking := callers(), false; ; {
		frame, more := frames.Next()
		inRuntime := strings.HasPrefix(frame.Function, "runtime.")
		if panicking && !inRuntime || !more {
			return fmt.Sprintf("%s, line %d", frame.Function, frame.Line)
		}
		panicking = panicking || inRuntime
	}
}
