package console

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/app/access"
	"notify/app/sources"
	"notify/domain"
)

// home leads to the shop that the browser is signed in to, or lists them if there are several.
func home(r *request) error {
	shops, err := r.openShops()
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

func (r *request) openShops() (shops []*domain.Shop, err error) {
	const limit = 50
	for _, cookie := range r.raw.Cookies()[:min(len(r.raw.Cookies()), limit)] {
		id, ours := strings.CutPrefix(cookie.Name, r.cookieName(sessionCookie))
		if !ours {
			continue
		}
		visitor, err := r.session(id)
		if err == nil {
			shops = append(shops, visitor.Shop)
		} else if !errors.Is(err, app.ErrNoCredential) {
			return nil, err
		}
	}
	return shops, nil
}

type signInPage struct{ Mails, SignUp, Addon bool }

func showSignIn(r *request) error {
	return r.show("sign_in", "", r.t("sign_in.title"), signInPage{Mails: r.mails, SignUp: r.use.Links.SignUpOpen, Addon: r.use.SignOns.Marketplace != nil})
}

func requestSignIn(r *request) error {
	email := domain.NormalEmail(r.form.Get("email"))
	if !domain.ValidEmail(email) {
		r.form.wrong("email", r.t("form.not_email"))
		return showSignIn(r)
	}
	select {
	case r.mailRoom <- struct{}{}:
	case <-r.ctx.Done():
		return r.ctx.Err()
	}
	r.mailing.Go(func() {
		defer func() { <-r.mailRoom }()
		const wait = 15 * time.Second
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.ctx), wait)
		defer cancel()
		err := r.use.Sessions.MailSignInLink(ctx, email)
		if _, logged := errors.AsType[*access.MailError](err); err != nil && !logged {
			r.log.Error("cannot make a sign-in link", "error", err)
		}
	})
	return r.show("note", "", r.t("sign_in.sent"), note{Icon: "mail", Tone: "brand", Text: r.t("sign_in.sent.text")})
}

func (r *request) link() domain.Secret { return domain.Secret(r.raw.PathValue("link")) }

// showLink only asks, because a mail scanner opens every link.
func showLink(r *request) error {
	shops, err := r.use.Sessions.LinkShops(r.ctx, r.link())
	if err != nil {
		return err
	}
	r.prefer(shops[0].Language)
	return r.show("enter", "", r.t("enter.title"), shops)
}

// landings are the pages that a link may open, beside the overview.
var landings = []string{"/new-destination?type=slack", "/activity"}

func useLink(r *request) error {
	landing := r.form.Get("next")
	if !slices.Contains(landings, landing) {
		landing = ""
	}
	session, err := r.use.Sessions.SignIn(r.ctx, r.link(), r.form.Get("shop"))
	if errors.Is(err, app.ErrNoCredential) {
		// A double click: the first has already signed this browser in.
		if visitor, err := r.session(r.form.Get("shop")); err == nil {
			return r.redirect(r.shopURL(visitor.Shop.ID) + landing)
		}
	}
	if err != nil {
		return err
	}
	return r.enter(session, landing)
}

func (r *request) enter(session access.Session, landing string) error {
	r.setCookie(sessionCookie+session.Shop, session.Secret.Reveal(), session.Lifetime)
	return r.redirect(r.shopURL(session.Shop) + landing)
}

func signOut(r *request) error {
	if err := r.use.Sessions.SignOut(r.ctx, r.Credential); err != nil {
		return err
	}
	r.setCookie(sessionCookie+r.Shop.ID, "", -time.Second)
	return r.redirect(r.root + "/sign-in?done=signed_out")
}

func showSignUp(r *request) error {
	if !r.use.Links.SignUpOpen {
		return errNotFound
	}
	return r.show("sign_up", "", r.t("sign_up.title"), nil)
}

func requestSignUp(r *request) error {
	err := r.use.SignUps.RequestSignUp(r.ctx, r.form.Get("email"), r.Language)
	if err == nil {
		return r.show("note", "", r.t("sign_in.sent"), note{Icon: "mail", Tone: "brand", Text: r.t("sign_up.sent.text")})
	}
	if access.MailWaits(err) {
		return r.show("note", "", r.t("sign_in.sent"), note{Icon: "mail", Tone: "warn", Text: r.explain(err)})
	}
	if err := r.form.take(err, nil); err != nil {
		return err
	}
	return showSignUp(r)
}

func showJoin(r *request) error {
	zones := map[domain.Language]string{domain.Czech: "Europe/Prague", domain.Slovak: "Europe/Bratislava", domain.English: "Europe/Prague"}
	r.form.Values = url.Values{"language": {string(r.Language)}, "timezone": {zones[r.Language]}}
	return r.showJoinForm()
}

func (r *request) showJoinForm() error {
	credential, err := r.use.Links.SignUpCredential(r.ctx, r.link())
	if err != nil {
		return err
	}
	return r.show("join", "", r.t("join.title"), credential.Email)
}

func (r *request) profile() sources.Profile {
	return sources.Profile{Name: r.form.text("name"), Language: domain.Language(r.form.Get("language")), Timezone: r.form.text("timezone")}
}

func join(r *request) error {
	session, err := r.use.SignUps.SignUp(r.ctx, r.link(), r.profile())
	if err == nil {
		return r.enter(session, "/setup")
	}
	if err := r.form.take(err, nil); err != nil {
		return err
	}
	return r.showJoinForm()
}
