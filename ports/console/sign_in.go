package console

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"notify/app/access"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// home leads to the shop that the browser is signed in to, or lists them if there are several.
func home(v *request) error {
	shops, err := v.openShops()
	switch {
	case err != nil:
		return err
	case len(shops) == 0:
		return showSignIn(v)
	case len(shops) == 1:
		return v.redirect(v.shopURL(shops[0].ID))
	}
	return v.show("shops", "", v.t("shops.title"), shops)
}

func (v *request) openShops() (shops []*domain.Shop, err error) {
	const limit = 50
	for _, cookie := range v.r.Cookies()[:min(len(v.r.Cookies()), limit)] {
		id, ours := strings.CutPrefix(cookie.Name, v.cookieName(sessionCookie))
		if !ours {
			continue
		}
		visitor, err := v.session(id)
		if err == nil {
			shops = append(shops, visitor.Shop)
		} else if !errors.Is(err, app.ErrNoCredential) {
			return nil, err
		}
	}
	return shops, nil
}

type signInPage struct{ Mails, SignUp, Addon bool }

func showSignIn(v *request) error {
	return v.show("sign_in", "", v.t("sign_in.title"), signInPage{Mails: v.mails, SignUp: v.use.Links.SignUpOpen, Addon: v.use.SignOns.Marketplace != nil})
}

func requestSignIn(v *request) error {
	email := domain.NormalEmail(v.form.Get("email"))
	if !domain.ValidEmail(email) {
		v.form.wrong("email", v.t("form.not_email"))
		return showSignIn(v)
	}
	select {
	case v.mailRoom <- struct{}{}:
	case <-v.ctx.Done():
		return v.ctx.Err()
	}
	v.mailing.Go(func() {
		defer func() { <-v.mailRoom }()
		const wait = 15 * time.Second
		ctx, cancel := context.WithTimeout(context.WithoutCancel(v.ctx), wait)
		defer cancel()
		err := v.use.Sessions.MailSignInLink(ctx, email)
		if _, logged := errors.AsType[*access.MailError](err); err != nil && !logged {
			v.log.Error("cannot make a sign-in link", "error", err)
		}
	})
	return v.show("note", "", v.t("sign_in.sent"), note{Icon: "mail", Tone: "brand", Text: v.t("sign_in.sent.text")})
}

func (v *request) link() domain.Secret { return domain.Secret(v.r.PathValue("link")) }

// showLink only asks, because a mail scanner opens every link.
func showLink(v *request) error {
	shops, err := v.use.Sessions.LinkShops(v.ctx, v.link())
	if err != nil {
		return err
	}
	v.prefer(shops[0].Language)
	return v.show("enter", "", v.t("enter.title"), shops)
}

// landings are the pages that a link may open, beside the overview.
var landings = []string{"/new-destination?type=slack", "/activity"}

func useLink(v *request) error {
	landing := v.form.Get("next")
	if !slices.Contains(landings, landing) {
		landing = ""
	}
	session, err := v.use.Sessions.SignIn(v.ctx, v.link(), v.form.Get("shop"))
	if errors.Is(err, app.ErrNoCredential) {
		// A double click: the first has already signed this browser in.
		if visitor, err := v.session(v.form.Get("shop")); err == nil {
			return v.redirect(v.shopURL(visitor.Shop.ID) + landing)
		}
	}
	if err != nil {
		return err
	}
	return v.enter(session, landing)
}

func (v *request) enter(session access.Session, landing string) error {
	v.setCookie(sessionCookie+session.Shop, session.Secret.Reveal(), session.Lifetime)
	return v.redirect(v.shopURL(session.Shop) + landing)
}

func signOut(v *request) error {
	if err := v.use.Sessions.SignOut(v.ctx, v.Credential); err != nil {
		return err
	}
	v.setCookie(sessionCookie+v.Shop.ID, "", -time.Second)
	return v.redirect(v.root + "/sign-in?done=signed_out")
}

func showSignUp(v *request) error {
	if !v.use.Links.SignUpOpen {
		return errNotFound
	}
	return v.show("sign_up", "", v.t("sign_up.title"), nil)
}

func requestSignUp(v *request) error {
	err := v.use.SignUps.RequestSignUp(v.ctx, v.form.Get("email"), v.Language)
	if err == nil {
		return v.show("note", "", v.t("sign_in.sent"), note{Icon: "mail", Tone: "brand", Text: v.t("sign_up.sent.text")})
	}
	if access.MailWaits(err) {
		return v.show("note", "", v.t("sign_in.sent"), note{Icon: "mail", Tone: "warn", Text: v.explain(err)})
	}
	if err := v.form.take(err, nil); err != nil {
		return err
	}
	return showSignUp(v)
}

func showJoin(v *request) error {
	zones := map[domain.Language]string{domain.Czech: "Europe/Prague", domain.Slovak: "Europe/Bratislava", domain.English: "Europe/Prague"}
	v.form.Values = url.Values{"language": {string(v.Language)}, "timezone": {zones[v.Language]}}
	return v.showJoinForm()
}

func (v *request) showJoinForm() error {
	credential, err := v.use.Links.SignUpCredential(v.ctx, v.link())
	if err != nil {
		return err
	}
	return v.show("join", "", v.t("join.title"), credential.Email)
}

func (v *request) profile() sources.Profile {
	return sources.Profile{Name: v.form.text("name"), Language: domain.Language(v.form.Get("language")), Timezone: v.form.text("timezone")}
}

func join(v *request) error {
	session, err := v.use.SignUps.SignUp(v.ctx, v.link(), v.profile())
	if err == nil {
		return v.enter(session, "/setup")
	}
	if err := v.form.take(err, nil); err != nil {
		return err
	}
	return v.showJoinForm()
}
