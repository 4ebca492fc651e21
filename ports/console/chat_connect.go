package console

import (
	"errors"
	"io"
	"strings"

	"notify/app"
	"notify/app/deliver"
	"notify/app/shops"
	"notify/domain"
)

// destinationPage is the form of one destination.
type destinationPage struct {
	partPage
	// Connect is set if the operator has an app for the type.
	Connect *connectOffer
}

type connectOffer struct {
	Title, Text, Button string
	// First puts it above the fields, as the likeliest thing to do.
	First bool
}

func (r *request) withConnectOffer(page partPage, stored *domain.Destination) destinationPage {
	if !r.use.Chats.Apps.Offers(page.Type) {
		return destinationPage{partPage: page}
	}
	r.letFormsLeave()
	offer := connectOffer{Title: r.t("connect.offer"), Text: r.t("connect." + page.Type + ".text"), Button: r.t("connect." + page.Type + ".button"), First: true}
	if stored != nil {
		offer = connectOffer{Title: r.t("connect.again.title"), Text: r.t("connect.again.text"), Button: r.t("connect.again"), First: stored.State.Paused != ""}
	}
	return destinationPage{page, &offer}
}

func (r *request) grant() string { return r.raw.PathValue("grant") }

func (r *request) grantURL(reference string) string { return r.Base() + "/connect/" + reference }

func beginConnecting(r *request) error {
	wish := shops.ChatWish{Type: r.form.Get("type"), Destination: r.form.Get("destination"), Rules: r.form.Values["rules"]}
	reference, approveAt, err := r.use.Chats.Begin(r.ctx, r.editing(), wish)
	switch {
	case err != nil:
		return err
	case approveAt != "":
		return r.redirect(approveAt)
	}
	return r.redirect(r.grantURL(reference))
}

// returnFromVendor is the one address that a vendor sends all owners back to. The state says which shop's session it takes.
func returnFromVendor(r *request) error {
	approval := shops.Approval{State: r.form.Get("state"), Code: r.form.Get("code"), Error: r.form.Get("error")}
	r.raw.URL.RawQuery = "" // or the links to other languages would repeat the code
	shopID, reference, err := r.use.Chats.FindState(r.ctx, r.raw.PathValue("type"), approval.State)
	if err != nil {
		return r.refuseStep(err, "")
	}
	visitor, err := r.session(shopID)
	if errors.Is(err, app.ErrNoCredential) {
		err = shops.ErrOtherSession
	}
	if err != nil {
		return r.refuseStep(err, "")
	}
	r.Shop, r.Credential = visitor.Shop, visitor.Credential
	r.prefer(r.Shop.Language)
	return r.afterStep(r.use.Chats.Return(r.ctx, r.editing(), approval), reference)
}

func chooseRoom(r *request) error {
	id, name, _ := strings.Cut(r.form.text("room"), " ")
	err := r.use.Chats.Choose(r.ctx, r.editing(), r.grant(), deliver.Room{ID: id, Name: name})
	if domain.CodeOf(err) == domain.Invalid {
		r.form.wrong("room", r.explain(err))
		return showConnecting(r)
	}
	return r.afterStep(err, r.grant())
}

func cancelConnecting(r *request) error {
	return r.afterStep(r.use.Chats.Cancel(r.ctx, r.editing(), r.grant()), r.grant())
}

// afterStep leads to the grant's own page, which can be reloaded and gone back to.
func (r *request) afterStep(err error, reference string) error {
	if err != nil {
		return r.refuseStep(err, reference)
	}
	return r.redirect(r.grantURL(reference))
}

// refuseStep explains the refusals that are particular to connecting, with a way on. It returns any other error.
func (r *request) refuseStep(err error, reference string) error {
	shown := note{Icon: "alert", Tone: "warn", Text: r.explain(err), Action: link{r.t("connect.to_console"), r.root + "/"}}
	switch {
	case errors.Is(err, shops.ErrStepTaken):
		shown.Action = link{r.t("connect.see_result"), r.grantURL(reference)}
	case !errors.Is(err, shops.ErrGrantOver) && !errors.Is(err, shops.ErrOtherSession):
		return err
	case r.Shop != nil:
		shown.Action = link{r.t("nav.destinations"), r.Base() + "/destinations"}
	}
	r.form.status = statusOf(err)
	return r.show("note", "", r.t("connect.unchanged"), shown)
}

// showStage is what the script of a waiting page asks.
func showStage(r *request) error {
	chat, err := r.use.Chats.Progress(r.ctx, r.editing(), r.grant())
	if err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(r.w, string(chat.Stage)) // fails only if the browser has gone
	return nil
}
