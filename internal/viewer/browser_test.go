package viewer_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/fdegym/fdegym/internal/clitest"
)

// browser is one tab of a Chromium of its own.
type browser struct {
	testing.TB
	tab context.Context
}

func chromium(t testing.TB) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("Chromium is not installed")
	}
	t.Skip("this test needs Chromium")
	return ""
}

// newBrowser fails the test if a page throws, or breaks its content security policy.
func newBrowser(t testing.TB) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium(t)), chromedp.DisableGPU,
		chromedp.WindowSize(1400, 900), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(clitest.Patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, quit := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(quit)
	tab, closeTab := chromedp.NewContext(ctx)
	b := browser{t, tab}
	if err := chromedp.Do(tab); err != nil {
		t.Fatal(err)
	}
	messages, listened := chromedp.Console(tab), make(chan struct{})
	go func() {
		defer close(listened)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the console says: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-listened
	})
	return b
}

func inBrowser[T any](b browser, what string, action chromedp.Action[T]) T {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.tab, clitest.Patience/2)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		shown, _ := chromedp.Run(b.tab, chromedp.Evaluate[string]("document.body.innerText"))
		b.Fatalf("%s: %v. The page shows:\n%.3000s", what, err, shown)
	}
	return value
}

func (b browser) open(url string) {
	b.Helper()
	inBrowser(b, "open "+url, chromedp.Navigate(url))
}

// until waits for a JavaScript expression to hold, also across page loads.
func (b browser) until(expression string) {
	b.Helper()
	inBrowser(b, "wait for "+expression, func(ctx context.Context, tab *chromedp.Target) (chromedp.Void, error) {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			if holds, _ := chromedp.Evaluate[bool]("Boolean("+expression+")")(ctx, tab); holds {
				break
			}
		}
		return chromedp.Void{}, ctx.Err()
	})
}

func (b browser) sees(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf("[...document.querySelectorAll(%q)].some((e) => e.innerText.includes(%q))", selector, text))
}

func (b browser) texts(selector string) []string {
	b.Helper()
	return inBrowser(b, "read "+selector, chromedp.Evaluate[[]string](fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.textContent)", selector)))
}

func (b browser) click(selector string) {
	b.Helper()
	b.until(fmt.Sprintf("!document.querySelector(%q).disabled", selector))
	inBrowser(b, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// press focuses an element, and types.
func (b browser) press(selector, keys string, options ...chromedp.KeyOption) {
	b.Helper()
	b.until(fmt.Sprintf("(document.querySelector(%q).focus(), true)", selector))
	inBrowser(b, "type into "+selector, chromedp.KeyEvent(keys, options...))
}

// insert is press for a terminal, which would take each of chromedp's keystrokes twice.
func (b browser) insert(selector, text string) {
	b.Helper()
	b.press(selector, "")
	if _, err := chromedp.Call(b.tab, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		b.Fatal(err)
	}
}
