package console

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"notify/app/access"
	"notify/app/shops"

	"golang.org/x/text/language"

	"notify/app"
	"notify/domain"
	"notify/ports/shopfile"
)

const (
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors "
	// maxForm has room for the longest rule, percent-encoded, and maxUpload for a shop file both pasted and attached.
	maxForm   = 256 << 10
	maxUpload = 2*shopfile.MaxSize + maxForm

	languageCookie = "notify_language"
	sessionCookie  = "notify_session_"
)

// request is an HTTP request with its visitor's language and shop. Its exported members are for templates.
type request struct {
	*Console
	*translator
	w   http.ResponseWriter
	r   *http.Request
	ctx context.Context
	// form is what was posted, or else the query.
	form form
	// chosen says that the visitor has picked the language.
	chosen bool

	// Shop and Credential are set once the visitor is known to belong to the shop.
	Shop       *domain.Shop
	Credential domain.Credential
	Now        time.Time
}

func (c *Console) serve(handle handler) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy+"'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		// Not no-referrer, with which a browser hides the origin of the console's own forms.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		v := &request{Console: c, w: w, r: r, ctx: r.Context(), Now: c.use.Now()}
		v.chooseLanguage()
		v.form = v.newForm(r.URL.Query())

		var err error
		switch {
		case c.origins.Check(r) != nil:
			err = refusal{http.StatusForbidden, "cross_site"}
		case r.PathValue("shop") == "":
			err = v.readForm(maxForm)
		}
		if err == nil {
			err = handle(v)
		}
		if err != nil {
			v.fail(err)
		}
	}
}

func (v *request) readForm(limit int64) error {
	if v.r.Method != http.MethodPost {
		return nil
	}
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, limit)
	err := v.r.ParseForm()
	if err == nil {
		// All of it may stay in memory, so no upload touches the disk.
		err = v.r.ParseMultipartForm(limit)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal{http.StatusRequestEntityTooLarge, "too_large"}
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return refusal{http.StatusBadRequest, "unreadable"}
	}
	v.form = v.newForm(v.r.PostForm)
	return nil
}

// signedIn confines a page to the shop in its path. No session, another shop's, and a shop that does not exist are all answered alike.
func signedIn(handle handler) handler {
	return func(v *request) error {
		visitor, err := v.session(v.r.PathValue("shop"))
		switch {
		case errors.Is(err, app.ErrNoCredential) && v.r.Method == http.MethodPost:
			return errSignedOut
		case errors.Is(err, app.ErrNoCredential):
			return v.redirect(v.root + "/sign-in")
		case err != nil:
			return err
		}
		v.Shop, v.Credential = visitor.Shop, visitor.Credential
		v.prefer(v.Shop.Language)
		limit := int64(maxForm)
		if strings.HasSuffix(v.r.Pattern, "/file") {
			limit = maxUpload
		}
		if err := v.readForm(limit); err != nil {
			return err
		}
		if err = handle(v); errors.Is(err, app.ErrNoCredential) {
			v.Shop = nil // the page shows no more of it
			return errSignedOut
		}
		return err
	}
}

// session reads one shop's cookie. Each shop has its own, so that an agency can keep several open.
func (v *request) session(shopID string) (access.Visitor, error) {
	cookie, err := v.r.Cookie(v.cookieName(sessionCookie + shopID))
	if err != nil {
		return access.Visitor{}, app.ErrNoCredential
	}
	visitor, err := v.use.Sessions.Authenticate(v.ctx, domain.CredentialSession, domain.Secret(cookie.Value))
	if err == nil && visitor.Shop.ID != shopID {
		return access.Visitor{}, app.ErrNoCredential
	}
	return visitor, err
}

// cookieName keeps a neighbouring subdomain from planting a cookie, where the browser can enforce that.
func (c *Console) cookieName(name string) string {
	if c.secure {
		return "__Host-" + name
	}
	return name
}

// setCookie with a negative lifetime deletes it.
func (v *request) setCookie(name, value string, lifetime time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: v.cookieName(name), Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: v.secure, SameSite: http.SameSiteLaxMode,
	})
}

// chooseLanguage takes the one asked for now, or earlier, or else the browser's.
func (v *request) chooseLanguage() {
	asked := domain.Language(v.r.URL.Query().Get("lang"))
	if translators[asked] != nil {
		v.setCookie(languageCookie, string(asked), 365*domain.Day)
	} else if cookie, err := v.r.Cookie(v.cookieName(languageCookie)); err == nil {
		asked = domain.Language(cookie.Value)
	}
	if v.translator = translators[asked]; v.translator != nil {
		v.chosen = true
		return
	}
	tags, _, _ := language.ParseAcceptLanguage(v.r.Header.Get("Accept-Language")) // a malformed header names none
	for _, tag := range tags {
		base, _ := tag.Base()
		v.translator = cmp.Or(v.translator, translators[domain.Language(base.String())])
	}
	v.translator = cmp.Or(v.translator, translators[domain.English])
}

// prefer speaks a shop's language, unless the visitor has picked another.
func (v *request) prefer(shops domain.Language) {
	if !v.chosen {
		v.translator = cmp.Or(translators[shops], v.translator)
	}
}

// Root begins every address, and Base those of the shop's pages.
func (v *request) Root() string { return v.root }

// Base is the address of the shop's overview.
func (v *request) Base() string { return v.shopURL(v.Shop.ID) }

func (c *Console) shopURL(id string) string { return c.root + "/shops/" + id }

func (v *request) id() string { return v.r.PathValue("id") }

func (v *request) editing() shops.Editing {
	return shops.Editing{Shop: v.Shop.ID, By: v.Credential.Actor(), Revision: v.form.Get("revision")}
}

func (v *request) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

// done leads to a page of the shop that says what was done. Pairs of names and values may follow.
func (v *request) done(path, what string, more ...string) error {
	query := url.Values{"done": {what}}
	for i := 0; i < len(more); i += 2 {
		if more[i+1] != "" {
			query.Set(more[i], more[i+1])
		}
	}
	return v.redirect(v.Base() + path + "?" + query.Encode())
}

func entryID(text string) domain.EntryID {
	id, _ := strconv.ParseInt(text, 10, 64) // what is no number is no entry
	return domain.EntryID(max(id, 0))
}
