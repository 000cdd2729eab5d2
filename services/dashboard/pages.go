package dashboard

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"regexp"
	"sync"

	"github.com/fdegym/fdegym/pkg/event"
)

//go:embed web
var web embed.FS

// pagePaths all get index.html, whose script draws the page.
var pagePaths = []string{"/{$}", "/leaderboard", "/analysis", "/runs", "/runs/{run}", "/compare", "/practice", "/standings", "/accounts", "/join"}

const (
	workbenchPath = "/practice/{run}"

	policy = "default-src 'none'; script-src 'self' 'sha256-%s'; style-src 'self'%s; img-src 'self'%s; font-src 'self'; " +
		"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

var importMap = regexp.MustCompile(`(?s)<script type="importmap">(.*?)</script>`)

func addPages(routes *http.ServeMux, gate *Gate) error {
	index, err := web.ReadFile("web/index.html")
	found := importMap.FindSubmatch(index)
	if err != nil || found == nil {
		return errors.Join(errors.New("index.html has no import map"), err)
	}
	digest := sha256.Sum256(found[1])
	page := func(moreStyles, moreImages string) http.Handler {
		policy := fmt.Sprintf(policy, base64.StdEncoding.EncodeToString(digest[:]), moreStyles, moreImages)
		return gate.TakeToken(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Security-Policy", policy)
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = w.Write(index)
		}))
	}
	for _, path := range pagePaths {
		routes.Handle("GET "+path, page("", ""))
	}
	// The editor and the terminal write their own styles. Scripts stay as strict.
	routes.Handle("GET "+workbenchPath, page(" 'unsafe-inline'", " data:"))
	routes.HandleFunc("GET /web/", serveAsset)
	return nil
}

var assetTags = sync.OnceValue(func() map[string]string {
	tags := map[string]string{}
	_ = fs.WalkDir(web, "web", func(path string, _ fs.DirEntry, _ error) error {
		if content, err := web.ReadFile(path); err == nil && path != "web/index.html" {
			tags["/"+path] = `"` + event.Hash(content)[:16] + `"`
		}
		return nil
	})
	return tags
})

func serveAsset(w http.ResponseWriter, r *http.Request) {
	tag, found := assetTags()[r.URL.Path]
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("ETag", tag)
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, web, r.URL.Path)
}

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
