package console

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/app/privacy"
	"notify/domain"
)

// privacyPage is the form that asks for a buyer, what was found of them, or what was erased.
// The address travels only in posted forms, since a URL ends up in histories and logs.
type privacyPage struct {
	Email         string
	Found, Erased bool
	// Fetches says that the shop has a source that is asked for its orders.
	Fetches    bool
	Rows       []valueRow
	StillNamed []link
}

func showPrivacy(r *request) error { return r.showSettings("privacy", privacyPage{}) }

func (r *request) buyer() privacy.Request {
	return privacy.Request{Shop: r.Shop.ID, Email: r.form.Get("email"), By: r.Credential.Actor()}
}

// refuseBuyer shows a mistake in the address beside its field.
func (r *request) refuseBuyer(err error) error {
	if err := r.form.take(err, nil); err != nil {
		return err
	}
	return showPrivacy(r)
}

func findBuyer(r *request) error {
	held, err := r.use.Buyers.Find(r.ctx, r.buyer())
	if err != nil {
		return r.refuseBuyer(err)
	}
	return r.showSettings("privacy", privacyPage{
		Email: r.buyer().Email, Found: true, Rows: r.holdingRows(held), StillNamed: r.namings(held),
		Fetches: slices.ContainsFunc(r.Shop.Sources, r.use.Sources.HasAPI),
	})
}

func eraseBuyer(r *request) error {
	// A visitor who stops waiting must not leave it half done.
	held, _, err := r.use.Buyers.Erase(context.WithoutCancel(r.ctx), r.buyer())
	if err != nil {
		return r.refuseBuyer(err)
	}
	r.form.Del("email")
	return r.showSettings("privacy", privacyPage{Erased: true, StillNamed: r.namings(held)})
}

func exportBuyer(r *request) error {
	export, err := r.use.Buyers.Export(r.ctx, r.buyer())
	if err != nil {
		return r.refuseBuyer(err)
	}
	r.attach(r.Shop.ID+"-customer-"+r.local(r.Now).Format(time.DateOnly)+".json", "application/json")
	return r.abortIf(export.WriteJSON(r.w))
}

func (r *request) holdingRows(held privacy.Holdings) (rows []valueRow) {
	const listed = 20
	if orders := held.Orders; len(orders) > listed {
		rows = append(rows, valueRow{Label: r.t("privacy.orders"), Value: r.t("privacy.more_orders", len(orders)-listed, strings.Join(orders[:listed], ", "))})
	} else if len(orders) > 0 {
		rows = append(rows, valueRow{Label: r.t("privacy.orders"), Value: strings.Join(orders, ", ")})
	}
	count := func(label string, records int) {
		if records > 0 {
			rows = append(rows, valueRow{Label: label, Value: strconv.Itoa(records)})
		}
	}
	count(r.t("privacy.webhooks"), held.Webhooks)
	count(r.t("privacy.details"), held.Details)
	count(r.t("privacy.messages"), held.Messages)
	count(r.t("privacy.shared"), held.Shared)
	count(r.t("privacy.settings"), held.Settings)
	return rows
}

func (r *request) namings(held privacy.Holdings) []link {
	return mapped(held.StillNamed, func(named privacy.Naming) link {
		switch named.Part {
		case domain.PartRule:
			return link{r.t("privacy.named.rule", r.RuleName(named.ID)), r.Base() + "/rules/" + named.ID}
		case domain.PartSource:
			return link{r.t("privacy.named.source", named.ID), r.Base() + "/sources/" + named.ID}
		case domain.PartDestination:
			return link{r.t("privacy.named.destination", named.ID), r.Base() + "/destinations/" + named.ID}
		}
		return link{r.t("settings.colleagues"), r.Base() + "/settings/colleagues"}
	})
}
