package report_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/onsi/gomega"
)

// browser is one tab of a headless Chromium that can resolve no host.
type browser struct {
	gomega.Gomega
	ctx context.Context
}

// newBrowser fails the test if a page throws, or does what its security policy forbids.
func newBrowser(t testing.TB) browser {
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal("the HTML report is tested in Chromium, which CI must have:", err)
	} else if err != nil {
		t.Skip("the HTML report is not tested: there is no chromium on PATH")
	}
	// This deadline, and the one in await, only turn a hang into a failure.
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WindowSize(1440, 900), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-proxy-server", true))...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	b := browser{gomega.NewWithT(t), ctx}
	b.Expect(chromedp.Listen(ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Error("the page threw:", e.ExceptionDetails.Text, e.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			if e.Entry.Level == "error" {
				t.Error("the browser complains:", e.Entry.Text)
			}
		}
	})).To(gomega.Succeed())
	return b
}

// in makes the browser's failures a subtest's.
func (b browser) in(t *testing.T) browser { return browser{gomega.NewWithT(t), b.ctx} }

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.ExpectWithOffset(2, chromedp.Do(b.ctx, steps...)).To(gomega.Succeed())
}

// open loads a report afresh, and waits for the summary or, given a scenario's number, its timeline.
func (b browser) open(path, number string) {
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate((&url.URL{Scheme: "file", Path: path, Fragment: number}).String()))
	if number == "" {
		b.await("#summary:not([hidden])")
	} else {
		b.await(".chart, .empty")
	}
}

func (b browser) await(selector string) {
	evaluate[bool](b, fmt.Sprintf(`new Promise((found, missed) => {
		const look = () => document.querySelector(%[1]q) ? found(true) : requestAnimationFrame(look);
		look();
		setTimeout(missed, 60_000, "the page never showed " + %[1]q);
	})`, selector))
}

// click uses the mouse, so it misses an element that another covers.
func (b browser) click(selector string) {
	at := evaluate[[2]float64](b, fmt.Sprintf(`{
		const node = document.querySelector(%q);
		node.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = node.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`, selector))
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// press types as a keyboard does. chromedp's own way sends the character apart from its key,
// so that it is typed even if the page has taken the key for a shortcut.
func (b browser) press(keys string) {
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event)
			b.ExpectWithOffset(1, err).NotTo(gomega.HaveOccurred())
		}
	}
}

// texts returns the text of each matching element that is displayed.
func (b browser) texts(selector string) []string {
	return evaluate[[]string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(n => n.checkVisibility()).map(n => n.textContent)`, selector))
}

func evaluate[T any](b browser, script string) T {
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	b.ExpectWithOffset(2, err).NotTo(gomega.HaveOccurred())
	return value
}
