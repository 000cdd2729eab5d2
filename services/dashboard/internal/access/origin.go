package access

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

var crossOrigin = http.NewCrossOriginProtection()

// foreign says why a request may be another site's doing, or nothing.
func (g *Gate) foreign(r *http.Request) string {
	if !g.answersTo(r.Host) {
		return "This dashboard does not answer to that host name. Set FDEGYM_DASHBOARD_URL to the address that browsers use."
	}
	// The Origin of reads matters too: opening a WebSocket is one.
	if origin := r.Header.Get("Origin"); origin != "" && !g.isOwn(origin, r.Host) || origin == "" && crossOrigin.Check(r) != nil {
		return "This dashboard takes no requests from other sites."
	}
	return ""
}

// answersTo admits no name that a stranger's DNS could point at this machine.
func (g *Gate) answersTo(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	return err == nil || strings.EqualFold(name, "localhost") || g.PublicURL != nil && strings.EqualFold(name, g.PublicURL.Hostname())
}

func (g *Gate) isOwn(origin, host string) bool {
	if g.PublicURL != nil && strings.EqualFold(origin, g.PublicURL.Scheme+"://"+g.PublicURL.Host) {
		return true
	}
	return !g.secure() && strings.EqualFold(origin, "http://"+host)
}
