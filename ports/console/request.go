package console

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"golang.org/x/text/language"

	"notify/app/shops"
	"notify/domain"
	"notify/ports/shopfile"
)

const (
	// maxForm has room for the longest rule, percent-encoded, and maxUpload for a shop file both pasted and attached.
	maxForm   = 256 << 10
	maxUpload = 2*shopfile.MaxSize + maxForm

	languageCookie = "notify_language"
)

// request is an HTTP request with its visitor's language and shop. Its exported members are for templates.
type request struct {
	*Console
	*translator
	w   http.ResponseWriter
	raw *http.Request
	ctx context.Context
	// form is what was posted, or else the query.
	form form
	// chosen says that the visitor has picked the language.
	chosen bool

	// Shop and Credential are set once the visitor is known to belong to the shop.
	Shop       *domain.Shop
	Credential domain.Credential
	// Operator is set instead on the operator's pages.
	Operator *domain.Credential
	Now      time.Time
	// concerns are set by overview.
	concerns []attention
	known    *knownNames
}

func (c *Console) serve(handle handler) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, raw *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", c.policy+"'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		// Not no-referrer, with which a browser hides the origin of the console's own forms.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		r := &request{Console: c, w: w, raw: raw, ctx: raw.Context(), Now: c.use.Now()}
		r.chooseLanguage()
		r.form = r.newForm(raw.URL.Query())

		var err error
		switch {
		case c.origins.Check(raw) != nil:
			err = refusal{http.StatusForbidden, "cross_site"}
		case raw.PathValue("shop") == "":
			err = r.readForm(maxForm)
		}
		if err == nil {
			err = handle(r)
		}
		if err != nil {
			r.fail(err)
		}
	}
}

func (r *request) readForm(limit int64) error {
	if r.raw.Method != http.MethodPost {
		return nil
	}
	r.raw.Body = http.MaxBytesReader(r.w, r.raw.Body, limit)
	err := r.raw.ParseForm()
	if err == nil {
		// All of it may stay in memory, so no upload touches the disk.
		err = r.raw.ParseMultipartForm(limit)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal{http.StatusRequestEntityTooLarge, "too_large"}
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return refusal{http.StatusBadRequest, "unreadable"}
	}
	r.form = r.newForm(r.raw.PostForm)
	return nil
}

// cookieName keeps a neighbouring subdomain from planting a cookie, where the browser can enforce that.
func (c *Console) cookieName(name string) string {
	if c.secure {
		return "__Host-" + name
	}
	return name
}

// cookie is empty if the browser has none of that name.
func (r *request) cookie(name string) string {
	cookie, err := r.raw.Cookie(r.cookieName(name))
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (r *request) dropCookie(name string) {
	if r.cookie(name) != "" {
		r.setCookie(name, "", -time.Second)
	}
}

func (r *request) setCookie(name, value string, lifetime time.Duration) {
	http.SetCookie(r.w, &http.Cookie{
		Name: r.cookieName(name), Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: r.secure, SameSite: http.SameSiteLaxMode,
	})
}

// chooseLanguage takes the one asked for now, or earlier, or else the browser's.
func (r *request) chooseLanguage() {
	asked := domain.Language(r.raw.URL.Query().Get("lang"))
	if r.translators[asked] != nil {
		r.setCookie(languageCookie, string(asked), 365*domain.Day)
	} else {
		asked = domain.Language(r.cookie(languageCookie))
	}
	r.translator = r.translators[asked]
	if r.translator != nil {
		r.chosen = true
		return
	}
	tags, _, _ := language.ParseAcceptLanguage(r.raw.Header.Get("Accept-Language")) // a malformed header names none
	for _, tag := range tags {
		base, _ := tag.Base()
		r.translator = cmp.Or(r.translator, r.translators[domain.Language(base.String())])
	}
	r.translator = cmp.Or(r.translator, r.translators[domain.English])
}

// prefer speaks a shop's language, unless the visitor has picked another.
func (r *request) prefer(shops domain.Language) {
	if !r.chosen {
		r.translator = cmp.Or(r.translators[shops], r.translator)
	}
}

// Root begins every address, and Base those of the shop's pages.
func (r *request) Root() string { return r.root }

// Base is the address of the shop's overview.
func (r *request) Base() string { return r.shopURL(r.Shop.ID) }

func (c *Console) shopURL(id string) string { return c.root + "/shops/" + id }

func (r *request) id() string { return r.raw.PathValue("id") }

func (r *request) editing() shops.Editing {
	return shops.Editing{Shop: r.Shop.ID, By: r.Credential.Actor(), Revision: r.form.Get("revision")}
}

func (r *request) redirect(to string) error {
	http.Redirect(r.w, r.raw, to, http.StatusSeeOther)
	return nil
}

// done leads to a page of the shop that says what was done. Pairs of names and values may follow.
func (r *request) done(path, what string, more ...string) error {
	query := url.Values{"done": {what}}
	for i := 0; i < len(more); i += 2 {
		if more[i+1] != "" {
			query.Set(more[i], more[i+1])
		}
	}
	return r.redirect(r.Base() + path + "?" + query.Encode())
}

func entryID(text string) domain.EntryID {
	id, _ := strconv.ParseInt(text, 10, 64) // what is no number is no entry
	return domain.EntryID(max(id, 0))
}
