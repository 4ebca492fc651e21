package console

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"notify/app"
	"notify/app/access"
	"notify/app/sources"
	"notify/domain"
)

type signInPage struct {
	Mails, SignUp, Addon bool
	// Next is the page that the visitor was on their way to.
	Next string
}

// nextPage is the page of a shop that the form or query names, or else empty.
func (r *request) nextPage() string {
	if page := r.form.Get("next"); shopOfPage(page) != "" {
		return page
	}
	return ""
}

func showSignIn(r *request) error {
	if r.form.Has("sent") {
		return r.showSent("sign_in.sent.text")
	}
	return r.show("sign_in", "", r.t("sign_in.title"), signInPage{
		Mails: r.mails, SignUp: r.use.Links.SignUpOpen, Addon: r.use.SignOns.Marketplace != nil, Next: r.nextPage(),
	})
}

// showSent follows a redirect, so that reloading it sends no second mail.
func (r *request) showSent(textKey string) error {
	return r.show("note", "", r.t("sign_in.sent"), note{Icon: "mail", Tone: "brand", Text: r.t(textKey)})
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
		err := r.use.Sessions.MailSignInLink(ctx, email, r.nextPage(), r.Language)
		if _, logged := errors.AsType[*access.MailError](err); err != nil && !logged {
			r.log.Error("cannot make a sign-in link", "error", err)
		}
	})
	return r.redirect(r.root + "/sign-in?sent")
}

func (r *request) link() domain.Secret { return domain.Secret(r.raw.PathValue("link")) }

type enterPage struct {
	Shops []*domain.Shop
	Next  string
}

// readLink leaves only one shop to choose if a page of it was asked for.
func (r *request) readLink() (enterPage, error) {
	offer, err := r.use.Sessions.ReadLink(r.ctx, r.link())
	for _, page := range []string{offer.Page, r.rememberedPage()} {
		if i := slices.IndexFunc(offer.Shops, func(shop *domain.Shop) bool { return shop.ID == shopOfPage(page) }); i >= 0 {
			return enterPage{Shops: offer.Shops[i : i+1], Next: page}, err
		}
	}
	return enterPage{Shops: offer.Shops}, err
}

// showLink only asks, because a mail scanner opens every link.
func showLink(r *request) error {
	shown, err := r.readLink()
	if err != nil {
		return err
	}
	r.prefer(shown.Shops[0].Language)
	return r.show("enter", "", r.t("enter.title"), shown)
}

func useLink(r *request) error {
	shopID := r.form.Get("shop")
	offer, err := r.readLink()
	var session access.Session
	if err == nil {
		session, err = r.use.Sessions.SignIn(r.ctx, r.link(), cmp.Or(shopID, offer.Shops[0].ID))
	}
	if errors.Is(err, app.ErrNoCredential) {
		// A double click: the first has already signed this browser in.
		if _, err = r.session(shopID); err == nil {
			return r.redirect(r.root + r.landing(shopID, ""))
		}
	}
	if err != nil {
		return err
	}
	return r.enter(session, r.landing(session.Shop, offer.Next))
}

// landing is the page that the pressed button names, or else the wanted one, or else the overview. It is always one of the shop's.
func (r *request) landing(shopID, wanted string) string {
	overview, named := "/shops/"+shopID, r.form.Get("next")
	if named != "" && shopOfPage(named) == "" {
		named = overview + named // the buttons in Shoptet's frame name a page within the shop
	}
	for _, page := range []string{named, wanted} {
		if shopOfPage(page) == shopID {
			return page
		}
	}
	return overview
}

func showSignUp(r *request) error {
	if !r.use.Links.SignUpOpen {
		return errNotFound
	}
	if r.form.Has("sent") {
		return r.showSent("sign_up.sent.text")
	}
	return r.show("sign_up", "", r.t("sign_up.title"), nil)
}

func requestSignUp(r *request) error {
	err := r.use.SignUps.RequestSignUp(r.ctx, r.form.Get("email"), r.Language)
	if err == nil {
		return r.redirect(r.root + "/sign-up?sent")
	}
	if access.MailWaits(err) {
		problem, fault := mailProblem(err)
		return r.redirect(r.root + "/sign-up?" + url.Values{"trouble": {problem}, "fault": {fault}}.Encode())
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
		return r.enter(session, "/shops/"+session.Shop+"/setup")
	}
	if err := r.form.take(err, nil); err != nil {
		return err
	}
	return r.showJoinForm()
}
