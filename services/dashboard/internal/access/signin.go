package access

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/fdegym/fdegym/internal/accounts"
)

// Register adds the routes of signing in, and of managing accounts.
func (g *Gate) Register(api API) {
	door := &door{Gate: g, throttle: newThrottle()}
	JSON(api, Get(Anyone, "me", "/me", "Say who the caller is"), door.me)
	Handle(api, Post(Anyone, "sign-in", "/sign-in", "Sign in with a password, or with no name, the token"), door.signIn)
	Handle(api, Post(Anyone, "join", "/join", "Accept an invitation"), door.join)
	Handle(api, Post(Member, "sign-out", "/sign-out", "Sign out"), door.signOut)
	JSON(api, Get(Researcher, "accounts", "/accounts", "List the accounts"), door.list)
	JSON(api, Post(Researcher, "invite", "/invitations", "Invite a new person, or one who has lost their password"), door.invite)
	Handle(api, Post(Researcher, "disable", "/accounts/{name}/disable", "Keep a person out until they are invited back"), door.disable)
}

type door struct {
	*Gate
	throttle *throttle
}

var errNoAccounts = huma.Error404NotFound("this dashboard has no accounts; start it with --accounts")

type identity struct {
	Caller
	Accounts bool `json:"accounts" doc:"People sign in with passwords."`
}

func (d *door) me(ctx context.Context, _ *struct{}) (identity, error) {
	return identity{CallerOf(ctx), d.Accounts != nil}, nil
}

// Visit is what a handler needs of the request itself.
type Visit struct {
	request *http.Request
}

// Resolve implements huma.Resolver.
func (v *Visit) Resolve(ctx huma.Context) []error {
	v.request, _ = humago.Unwrap(ctx)
	return nil
}

func (v *Visit) address() string {
	host, _, _ := net.SplitHostPort(v.request.RemoteAddr)
	return host
}

type credentials struct {
	Name     string `json:"name" maxLength:"200"`
	Password string `json:"password" maxLength:"1000"`
}

type admission struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

func (d *door) signIn(ctx context.Context, in *struct {
	Visit
	Body credentials
},
) (*admission, error) {
	name := strings.ToLower(strings.TrimSpace(in.Body.Name))
	return d.attempt(in.address(), name, func() (string, error) {
		switch secret := strings.TrimSpace(in.Body.Password); {
		case name == "" && d.isToken(secret):
			return secret, nil
		case d.Accounts == nil:
			return "", accounts.Mistake("that is not this dashboard's token")
		}
		return d.Accounts.SignIn(ctx, name, in.Body.Password)
	})
}

type acceptance struct {
	Invitation string `json:"invitation" maxLength:"200"`
	Name       string `json:"name" maxLength:"200"`
	Password   string `json:"password" maxLength:"1000"`
}

func (d *door) join(ctx context.Context, in *struct {
	Visit
	Body acceptance
},
) (*admission, error) {
	if d.Accounts == nil {
		return nil, errNoAccounts
	}
	return d.attempt(in.address(), in.Body.Invitation, func() (string, error) {
		if name, _ := accounts.CleanName(in.Body.Name); name == d.Owner {
			return "", accounts.Mistake("the name " + name + " is kept for whoever holds the dashboard's token")
		}
		return d.Accounts.Accept(ctx, in.Body.Invitation, in.Body.Name, in.Body.Password)
	})
}

func (d *door) attempt(address, target string, try func() (secret string, err error)) (*admission, error) {
	refund, allowed := d.throttle.take(address, target)
	if !allowed {
		return nil, huma.Error429TooManyRequests("too many failed attempts; wait a minute")
	}
	secret, err := try()
	if err != nil {
		return nil, asProblem(err)
	}
	refund()
	return &admission{d.cookie(secret)}, nil
}

func asProblem(err error) error {
	if _, mistaken := errors.AsType[accounts.Mistake](err); mistaken {
		return huma.Error422UnprocessableEntity(err.Error())
	}
	return err
}

func (d *door) signOut(ctx context.Context, in *struct{ Visit }) (_ *admission, err error) {
	if d.Accounts != nil {
		err = d.Accounts.SignOut(ctx, d.secretOf(in.request))
	}
	return &admission{d.cookie("")}, err
}

func (d *door) list(ctx context.Context, _ *struct{}) ([]accounts.Member, error) {
	if d.Accounts == nil {
		return nil, errNoAccounts
	}
	return d.Accounts.List(ctx)
}

type invitee struct {
	Role accounts.Role `json:"role,omitempty" enum:"researcher,learner" default:"learner" doc:"Of a new person."`
	Name string        `json:"name,omitempty" maxLength:"200" doc:"An account that is to get a new password."`
}

type invitation struct {
	Path string `json:"path" doc:"What follows the dashboard's address in the link to send."`
}

func (d *door) invite(ctx context.Context, in *struct{ Body invitee }) (invitation, error) {
	if d.Accounts == nil {
		return invitation{}, errNoAccounts
	}
	secret, err := d.Accounts.Invite(ctx, in.Body.Role, in.Body.Name)
	return invitation{accounts.JoinPath(secret)}, asProblem(err)
}

func (d *door) disable(ctx context.Context, in *struct {
	Name string `path:"name"`
},
) (*struct{}, error) {
	if d.Accounts == nil {
		return nil, errNoAccounts
	}
	return nil, asProblem(d.Accounts.Disable(ctx, in.Name))
}
