package console

import (
	"net/url"
	"strconv"
	"time"

	"notify/app/health"
	"notify/domain"
)

// attention is a concern with the steps that mend it.
type attention struct {
	domain.Concern
	// Extent says since when, and how many orders it touches.
	Tone, Title, Text, Extent string
	// Links lead to where it is mended, the likeliest first.
	Links []link
	// Path is the first of them within the shop.
	Path string
	// Replay, if set, is the status of the messages that a button sends again.
	Replay domain.DeliveryStatus
	// Base is the shop's, for the forms.
	Base string
}

func (r *request) attention(concern domain.Concern) attention {
	shown := attention{Concern: concern, Tone: "bad", Title: r.reason(concern.Title()), Text: r.reason(concern.Advice()), Base: r.Base()}
	if concern.MayPass || concern.Dismissible && concern.ShownOnly {
		shown.Tone = "warn"
	}
	if !concern.Since.IsZero() {
		shown.Extent = r.t("concern.since", r.When(concern.Since))
	}
	if concern.Orders > 0 {
		shown.Extent = joined(" · ", shown.Extent, r.t("concern.orders", concern.Orders))
	}
	lead := func(label, path string) {
		if shown.Path == "" {
			shown.Path = path
		}
		// A page need not link to itself.
		if r.Base()+path != r.root+r.raw.URL.Path {
			shown.Links = append(shown.Links, link{r.t(label), r.Base() + path})
		}
	}
	page := "/" + string(concern.Kind.Part()) + "s/" + concern.About
	messages := func(status domain.DeliveryStatus) {
		lead("concern.show", "/activity?"+url.Values{"destination": {concern.About}, "status": {string(status)}}.Encode())
	}
	switch concern.Kind {
	case domain.ConcernSuspended, domain.ConcernQuotaReached:
		lead("concern.show", "/activity?status="+string(domain.Held))
	case domain.ConcernQuotaNear:
		shown.Tone = "warn"
		lead("nav.rules", "/rules")
	case domain.ConcernNoRules:
		lead("nav.rules", "/rules")
	case domain.ConcernStoreDown:
	case domain.ConcernNoMatch:
		lead("nav.sources", "/sources")
		lead("nav.rules", "/rules")
	case domain.ConcernNoSource:
		lead("nav.sources", "/sources")
	case domain.ConcernUnreadable:
		lead("concern.show", "/activity/"+concern.Latest.Entry.String())
	case domain.ConcernFetching:
		lead("concern.show", "/activity")
	case domain.ConcernUnconfirmed, domain.ConcernUnsubscribed:
		lead("concern.open_recipients", page)
	case domain.ConcernPaused:
		// An app that only lacks an invitation is mended in the chat.
		if to := r.Shop.Destination(concern.About); to != nil && r.use.Chats.Apps.Offers(to.Type) && to.State.Paused != domain.FaultNeedsInvitation {
			lead("connect.again", page)
		} else {
			lead("concern.open_destination", page)
		}
	case domain.ConcernRetrying:
		messages(domain.Retrying)
	case domain.ConcernBacklog:
		messages(domain.Queued)
	case domain.ConcernOutage:
		messages(domain.Held)
	case domain.ConcernDeadLetters:
		shown.Replay = domain.DeadLetter
		messages(shown.Replay)
	case domain.ConcernErased, domain.ConcernWithheld:
		messages(domain.Skipped)
	case domain.ConcernSkipped:
		shown.Replay = domain.Skipped
		messages(shown.Replay)
	default:
		lead("concern.open_"+string(concern.Kind.Part()), page)
	}
	removed := concern.Kind.Part() == domain.PartDestination && r.Shop.Destination(concern.About) == nil
	switch concern.Kind {
	case domain.ConcernPaused, domain.ConcernOutage, domain.ConcernDeadLetters, domain.ConcernSkipped:
		if concern.Count > 0 && (len(r.Shop.Destinations) > 1 || removed) {
			lead("concern.move", page+"/move")
		}
	}
	if removed {
		shown.Replay = "" // there is nowhere to send them again
	}
	return shown
}

// withConcerns lets the concerns that overview has found overrule whatever else a row says of its health.
func (r *request) withConcerns(part domain.Part, row partRow) partRow {
	for _, concern := range r.concerns {
		if concern.Kind.Part() == part && concern.About == row.ID {
			row.Attention = append(row.Attention, concern)
		}
	}
	if len(row.Attention) == 0 {
		return row
	}
	first, label := row.Attention[0], "health.trouble"
	switch first.Kind {
	case domain.ConcernSourceOff, domain.ConcernDestinationOff:
		label = "health.off"
	case domain.ConcernUnconfirmed:
		label = "health.unconfirmed"
	case domain.ConcernUnsubscribed:
		label = "health.unsubscribed"
	case domain.ConcernOutage, domain.ConcernRetrying, domain.ConcernBacklog, domain.ConcernDeadLetters, domain.ConcernSkipped:
		label = "health.failing"
	}
	row.Health, row.Problem = chip{first.Tone, r.t(label)}, first.Title+" "+first.Text
	return row
}

func dismissConcern(r *request) error {
	dismissal := health.Dismissal{Kind: domain.ConcernKind(r.form.Get("kind")), About: r.form.Get("about")}
	dismissal.Seen.Entry = entryID(r.form.Get("entry"))
	if micros, err := strconv.ParseInt(r.form.Get("at"), 10, 64); err == nil {
		dismissal.Seen.At = time.UnixMicro(micros)
	}
	err := r.use.Monitor.Dismiss(r.ctx, r.Shop.ID, r.Credential.Actor(), dismissal)
	switch {
	case err == nil:
		return r.done("", "dismissed")
	case domain.CodeOf(err) == domain.NotFound, domain.CodeOf(err) == domain.Conflict:
		return r.done("", "", "trouble", "not_dismissed")
	}
	return err
}

func (r *request) describeConcern(fact domain.Fact) step {
	switch f := fact.(type) {
	case domain.ConcernReported:
		return step{Icon: "alert", Tone: "bad", Title: r.reason(f.Concerns[0].Title()), Text: r.reason(f.Concerns[0].Advice())}
	case domain.ConcernCleared:
		if !f.Fixed {
			return step{Icon: "pause", Title: r.t("step.concern_dropped")}
		}
		return step{Icon: "check", Tone: "good", Title: r.reason(f.Concerns[0].FixedTitle()), Text: r.reason(f.Outcome())}
	case domain.ConcernDismissed:
		return step{Icon: "check", Title: r.t("step.dismissed", r.reason(f.Title()))}
	case domain.ShopSuspended:
		return step{Icon: "pause", Tone: "bad", Title: r.t("concern.suspended"), Text: r.t("concern.suspension_reason", f.Reason)}
	case domain.ShopReinstated:
		return step{Icon: "check", Tone: "good", Title: r.t("cleared.suspended")}
	case domain.QuotaSet:
		if f.Messages == 0 {
			return step{Icon: "settings", Title: r.t("step.no_quota")}
		}
		return step{Icon: "settings", Title: r.t("step.quota", f.Messages)}
	case domain.OwnersMailed:
		if f.Recipients == 0 {
			return step{Icon: "alert", Tone: "warn", Title: r.t("step.nobody_mailed"), Text: r.Reason(f.Fault)}
		}
		return step{Icon: "bell", Title: r.t("step.owners_mailed", f.Recipients)}
	}
	return step{}
}
