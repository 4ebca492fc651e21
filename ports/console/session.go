package console

import (
	"errors"
	"math"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"notify/app"
	"notify/app/access"
	"notify/domain"
)

const (
	// A shop's id follows sessionCookie and a person's personCookie, so that one sign-in does not push out another.
	sessionCookie = "notify_session_"
	personCookie  = "notify_person_"
	// nextCookie has the page that was asked for, for a sign-in that cannot carry it: Shoptet's or the operator's.
	nextCookie = "notify_next"
)

// signedIn confines a page to the shop in its path. No session, another shop's, and a shop that does not exist are all answered alike.
func signedIn(handle handler) handler {
	return func(r *request) error {
		visitor, err := r.session(r.raw.PathValue("shop"))
		switch {
		case errors.Is(err, app.ErrNoCredential) && r.raw.Method == http.MethodPost:
			r.rememberPage(r.cameFrom().RequestURI()) // its draft waits there
			return errSignedOut
		case errors.Is(err, app.ErrNoCredential):
			return r.askToSignIn()
		case err != nil:
			return err
		}
		r.Shop, r.Credential = visitor.Shop, visitor.Credential
		r.prefer(r.Shop.Language)
		limit := int64(maxForm)
		if strings.HasSuffix(r.raw.Pattern, "/file") {
			limit = maxUpload
		}
		if err := r.readForm(limit); err != nil {
			return err
		}
		if err = handle(r); errors.Is(err, app.ErrNoCredential) {
			r.Shop = nil // the page shows no more of it
			return errSignedOut
		}
		return err
	}
}

func (r *request) session(shopID string) (access.Visitor, error) {
	if !domain.ValidID(shopID) {
		return access.Visitor{}, app.ErrNoCredential
	}
	return r.use.Sessions.Visit(r.ctx, r.keyring(), shopID)
}

func (r *request) keyring() access.Keyring {
	// No browser keeps more cookies for a site, and each costs a query.
	const limit = 200
	ring, cookies := access.Keyring{Sessions: map[string]domain.Secret{}, Operator: domain.Secret(r.cookie(operatorCookie))}, r.raw.Cookies()
	for _, cookie := range cookies[:min(len(cookies), limit)] {
		if id, ours := strings.CutPrefix(cookie.Name, r.cookieName(sessionCookie)); ours {
			ring.Sessions[id] = domain.Secret(cookie.Value)
		} else if strings.HasPrefix(cookie.Name, r.cookieName(personCookie)) {
			ring.Persons = append(ring.Persons, domain.Secret(cookie.Value))
		}
	}
	return ring
}

// enter keeps a new session in the browser, and leads to a page of its shop.
func (r *request) enter(session access.Session, page string) error {
	name := sessionCookie + session.Shop
	if session.Person != "" {
		// The shop's own cookie would come first, and may be somebody else's.
		if secret, held := r.keyring().Sessions[session.Shop]; held {
			if err := r.use.Sessions.SignOutAll(r.ctx, access.Keyring{Sessions: map[string]domain.Secret{session.Shop: secret}}); err != nil {
				return err
			}
			r.dropCookie(name)
		}
		name = personCookie + session.Person
	}
	r.setCookie(name, session.Secret.Reveal(), session.Lifetime)
	r.dropCookie(nextCookie)
	return r.redirect(r.root + page)
}

// signOut needs no session, so that it also works from the page of a shop that is no longer open.
func signOut(r *request) error {
	if err := r.use.Sessions.SignOutAll(r.ctx, r.keyring()); err != nil {
		return err
	}
	for _, cookie := range r.raw.Cookies() {
		name := strings.TrimPrefix(cookie.Name, r.cookieName(""))
		if strings.HasPrefix(name, "notify_") && name != languageCookie {
			r.dropCookie(name)
		}
	}
	return r.redirect(r.root + "/sign-in?done=signed_out")
}

// askToSignIn remembers the page that was asked for.
func (r *request) askToSignIn() error {
	page := r.raw.URL.RequestURI()
	if !r.rememberPage(page) {
		return r.redirect(r.root + "/sign-in")
	}
	return r.redirect(r.root + "/sign-in?next=" + url.QueryEscape(page))
}

// rememberPage has the next sign-in lead to a page, if that is a shop's.
func (r *request) rememberPage(page string) bool {
	if shopOfPage(page) == "" {
		return false
	}
	r.setCookie(nextCookie, url.QueryEscape(page), time.Hour)
	return true
}

// cameFrom is the page whose form was sent, without the console's root. It is empty if the browser does not say.
func (r *request) cameFrom() *url.URL {
	page, err := url.Parse(r.raw.Referer())
	if err != nil {
		return &url.URL{}
	}
	return &url.URL{Path: strings.TrimPrefix(page.Path, r.root), RawQuery: page.RawQuery}
}

// rememberedPage is what rememberPage has kept. Like every page that a visitor names, it counts only if shopOfPage accepts it.
func (r *request) rememberedPage() string {
	page, _ := url.QueryUnescape(r.cookie(nextCookie)) // what is malformed is no page
	return page
}

// shopOfPage returns the shop that an address such as /shops/a/activity?q=1 lies in. It is empty for any that could lead elsewhere.
func shopOfPage(page string) string {
	const longest = 1300 // escaped, it still fits a cookie
	address, err := url.ParseRequestURI(page)
	if err != nil || len(page) > longest || !strings.HasPrefix(page, "/shops/") ||
		path.Clean(address.Path) != address.Path || strings.Contains(address.Path, `\`) {
		return ""
	}
	if id := strings.Split(address.EscapedPath(), "/")[2]; domain.ValidID(id) {
		return id
	}
	return ""
}

// home leads to the shop that the browser is signed in to, or lists them if there are several.
func home(r *request) error {
	shops, err := r.use.Sessions.Shops(r.ctx, r.keyring(), math.MaxInt)
	switch {
	case err != nil:
		return err
	case len(shops) == 0:
		return showSignIn(r)
	case len(shops) == 1:
		return r.redirect(r.shopURL(shops[0].ID))
	}
	return r.show("shops", "", r.t("shops.title"), shops)
}

// shopMenu is the shops that the visitor can switch to.
type shopMenu struct {
	Others []*domain.Shop
	// More says that only the home page has them all.
	More bool
}

// ShopMenu is on every page, so it reads only a few shops.
func (r *request) ShopMenu() (menu shopMenu, err error) {
	const listed = 8
	shops, err := r.use.Sessions.Shops(r.ctx, r.keyring(), listed+1)
	for _, shop := range shops {
		if shop.ID != r.Shop.ID {
			menu.Others = append(menu.Others, shop)
		}
	}
	menu.More = len(shops) > listed
	return menu, err
}
