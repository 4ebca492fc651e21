package console

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"notify/domain"
)

// describe words one entry of the log for an owner.
func (r *request) describe(entry domain.Entry) step {
	for _, describer := range []func(domain.Fact) step{r.describeArrival, r.describeEvent, r.describeDelivery, r.describeConcern, r.describeChange} {
		if shown := describer(entry.Fact); shown.Title != "" {
			shown.Tone = cmp.Or(shown.Tone, "idle")
			if _, dismissed := entry.Fact.(domain.ConcernDismissed); dismissed || shown.Icon == "replay" {
				shown.Text = joined(" ", r.who(entry.By)+".", shown.Text)
			}
			return shown
		}
	}
	return step{Icon: "activity", Tone: "idle", Title: string(entry.Fact.Type()), Text: r.reason(domain.Verbatim(entry.Fact.Describe()))}
}

func (r *request) describeArrival(fact domain.Fact) step {
	switch f := fact.(type) {
	case domain.WebhookReceived:
		if f.RepeatOf != 0 {
			return step{Icon: "repeat", Title: r.t("step.repeat"), Text: r.t("step.repeat.text")}
		}
		return step{Icon: "sources", Title: r.t("step.received", f.Source), Text: f.Topic}
	case domain.WebhookRecovered:
		return step{Icon: "sources", Title: r.t("step.recovered", f.Source), Text: r.t("step.recovered.text")}
	case domain.WebhookIgnored:
		return step{Icon: "pause", Title: r.t("step.ignored"), Text: cmp.Or(r.reason(f.Why), r.t("silence.no_rule")),
			Link: link{r.t("nav.rules"), r.Base() + "/rules"}}
	case domain.WebhookUnreadable:
		return step{Icon: "alert", Tone: "bad", Title: r.t("activity.unreadable"), Text: r.reason(f.Why)}
	case domain.WebhookReprocessed:
		return step{Icon: "replay", Title: r.t("step.reprocessed")}
	case domain.WebhooksRefused:
		return step{Icon: "alert", Tone: "warn", Title: r.t("concern.refused_requests", f.Count, f.Source), Text: r.Reason(f.Fault)}
	case domain.DetailFetched:
		return step{Icon: "search", Title: r.t("step.fetched"), Text: r.reason(f.Remark)}
	case domain.DetailRead:
		return step{Icon: "search", Title: r.t("step.read"), Text: r.reason(f.Remark)}
	case domain.DetailDelayed:
		return step{Icon: "clock", Tone: "warn", Title: r.t("step.delayed"), Text: r.problemText(f.Fault, f.Detail)}
	case domain.DetailMissing:
		return step{Icon: "alert", Tone: "warn", Title: r.t("step.missing"), Text: r.problemText(f.Fault, f.Detail)}
	case domain.OrdersRequested:
		return step{Icon: "search", Title: r.t("step.requested", f.Count)}
	case domain.OrdersNoted:
		return step{Icon: "search", Title: r.t("step.noted")}
	}
	return step{}
}

func (r *request) describeEvent(fact domain.Fact) step {
	switch f := fact.(type) {
	case domain.EventRaised:
		shown := step{Icon: eventIcon(f.Event), Tone: "brand", Title: r.eventName(f.Event), Verdicts: mapped(f.Verdicts, r.verdictRow)}
		if len(f.Verdicts) == 0 {
			shown.Text = r.t("silence.no_rule")
		}
		return shown
	case domain.EventRepeated:
		return step{Icon: "repeat", Title: r.t("step.event_repeated", r.eventName(f.Event)),
			Text: r.t("step.repeat.text"), Link: r.entryLink("step.show_first", f.First)}
	case domain.EventEvaluated:
		return step{Icon: "clock", Tone: "brand", Title: r.t("step.judged"), Verdicts: []verdictRow{r.verdictRow(f.Verdict)}}
	case domain.DigestGathered:
		return step{Icon: "clock", Title: r.t("step.gathered", r.RuleName(f.Rule)), Link: r.entryLink("step.show_digest", f.Window)}
	case domain.DigestClosed:
		return step{Icon: "clock", Title: r.t("step.digest_closed", r.RuleName(f.Rule), f.Count)}
	}
	return step{}
}

func (r *request) entryLink(labelKey string, id domain.EntryID) link {
	return link{r.t(labelKey), r.Base() + "/activity/" + id.String()}
}

func (tr *translator) verdictChip(result domain.Result) chip {
	tones := map[domain.Result]string{domain.Matched: "good", domain.NotMatched: "idle"}
	return chip{cmp.Or(tones[result], "warn"), tr.t("result." + string(result))}
}

func (r *request) verdictRow(verdict domain.Verdict) verdictRow {
	row := verdictRow{
		chip: r.verdictChip(verdict.Result), Rule: r.RuleName(verdict.Rule), Why: r.why(verdict.Why),
		URL: r.Base() + "/rules/" + verdict.Rule + "/history", Version: r.t("history.version", verdict.Version),
	}
	if rule := r.Shop.Rule(verdict.Rule); rule != nil && rule.State.Version == verdict.Version {
		row.URL = r.Base() + "/rules/" + verdict.Rule
	}
	if !verdict.Until.IsZero() {
		row.Why = r.t("step.looks_again", r.When(verdict.Until))
	}
	if !verdict.Fallback.IsZero() {
		row.Why = joined(" ", row.Why, r.t("preview.fallback"), r.reason(verdict.Fallback))
	}
	return row
}

func (r *request) describeDelivery(fact domain.Fact) step {
	progressed := func(icon, key string, s domain.DeliveryStep) step {
		return step{Icon: icon, Tone: r.statusChip(s.Status).Tone, Title: r.t(key, s.Destination), Text: r.progressText(s.Progress)}
	}
	switch f := fact.(type) {
	case domain.DeliveriesPlanned:
		if f.Fault != "" {
			return step{Icon: "pause", Title: r.t("step.plan_dropped"), Text: r.Reason(f.Fault)}
		}
		return step{Icon: "destinations", Title: r.t("step.planned", f.Count)}
	case domain.DeliveryQueued:
		shown := progressed("destinations", "step.queued", domain.DeliveryStep{Destination: f.Destination, Progress: f.Progress})
		if f.Status == domain.Skipped {
			shown.Title = r.t("step.skipped", f.Destination)
		}
		return shown
	case domain.DeliveryAttempted:
		shown := progressed("alert", "step.failed", f.DeliveryStep)
		if f.Status == domain.Delivered {
			shown = progressed("check", "step.delivered", f.DeliveryStep)
		}
		if f.Status == domain.DeadLetter {
			shown.Title = r.t("step.given_up", f.Destination)
		}
		if f.TookMillis != nil {
			shown.Text = r.t("step.took", r.catalogue.Span(max(time.Duration(*f.TookMillis)*time.Millisecond, time.Millisecond)))
		}
		shown.Text = joined(" ", shown.Text, r.answer(f.Outcome))
		return shown
	case domain.DeliveryHeld:
		return progressed("pause", "step.held", f.DeliveryStep)
	case domain.DeliverySkipped:
		return progressed("pause", "step.skipped", f.DeliveryStep)
	case domain.DeliveryReleased:
		return progressed("destinations", "step.queued", f.DeliveryStep)
	case domain.DeliveryReplayed:
		return progressed("replay", "step.replayed", f.DeliveryStep)
	case domain.DeliveryMoved:
		shown := step{Icon: "replay", Title: r.t("step.moved", f.Destination, f.To)}
		switch {
		case f.To == f.Destination && f.Already:
			shown.Title, shown.Text = r.t("step.readdressed", f.To), r.t("step.readdressed.already")
		case f.To == f.Destination:
			shown.Title = r.t("step.readdressed", f.To)
		case f.Already:
			shown.Text = r.t("step.moved.already")
		}
		return shown
	case domain.MessageEdited:
		return r.describeEdit(f)
	case domain.MoveRequested:
		return step{Icon: "destinations", Title: r.t("step.move_requested", f.From, f.To)}
	case domain.OwnerMailFared:
		status := r.statusChip(f.Status)
		return step{Icon: "bell", Tone: status.Tone, Title: r.t("step.owner_mail", strings.ToLower(status.Label)), Text: r.progressText(f.Progress)}
	case domain.DeliveryInterrupted:
		return step{Icon: "alert", Tone: "warn", Title: r.t("step.interrupted", f.Destination), Text: r.Reason(domain.FaultInterrupted)}
	case domain.DestinationPaused:
		return step{Icon: "pause", Tone: "bad", Title: r.t("concern.destination_paused", 0, f.Destination), Text: r.t("concern.destination_paused.text")}
	case domain.DestinationResumed:
		return step{Icon: "check", Tone: "good", Title: r.t("step.resumed", f.Destination)}
	case domain.DestinationTested:
		return step{Icon: "destinations", Title: r.t("step.tested", f.Destination), Text: cmp.Or(r.Reason(f.Outcome.Fault), r.t("status.delivered"))}
	}
	return step{}
}

func (r *request) describeEdit(f domain.MessageEdited) step {
	why := joined(" ", r.Reason(f.Outcome.Fault), r.answer(f.Outcome))
	switch {
	case f.Outcome.Disposition == domain.Accepted:
		f.Marks.Status = r.or("code."+f.Marks.Status, f.Marks.Status)
		return step{Icon: "check", Tone: "good", Title: r.t("step.edited", f.Destination), Text: r.reason(f.Marks.Reason())}
	case f.Again:
		return step{Icon: "clock", Title: r.t("step.edit_later", f.Destination), Text: why}
	}
	return step{Icon: "pause", Title: r.t("step.edit_given_up", f.Destination), Text: why}
}

// answer gives what the destination said, for whoever is asked to help.
func (tr *translator) answer(outcome domain.Outcome) string {
	if outcome.Status == 0 || outcome.Disposition == domain.Accepted {
		return ""
	}
	return tr.t("step.answer", joined(" ", strconv.Itoa(outcome.Status), outcome.VendorCode))
}

func (r *request) describeChange(fact domain.Fact) step {
	switch f := fact.(type) {
	case domain.ShopChanged:
		const named = 10
		shown := step{Icon: "settings", Title: strings.Join(mapped(f.Changes[:min(len(f.Changes), named)], r.changeText), "\n")}
		if len(f.Changes) > named {
			shown.Text = r.t("changes.more", len(f.Changes)-named)
		}
		return shown
	case domain.RuleChanged:
		return step{
			Icon: "rules", Title: r.changeText(domain.Change{Action: f.Action, Part: domain.PartRule, ID: f.Rule}),
			Link: link{r.t("history.version", f.Version), r.Base() + "/rules/" + f.Rule + "/history"},
		}
	case domain.SourceChecked:
		if f.Problem != nil {
			return step{Icon: "alert", Tone: "warn", Title: r.t("concern.source_trouble", 0, f.Source), Text: r.problemText(f.Problem.Fault, f.Problem.Detail)}
		}
		return step{Icon: "sources", Tone: "good", Title: r.t("standing.active", f.Source)}
	case domain.WebhooksVanished:
		return step{Icon: "alert", Tone: "warn", Title: r.reason(f.Reason())}
	case domain.SourceDisconnected:
		if f.Problem != nil {
			return step{Icon: "alert", Tone: "warn", Title: r.t("step.not_disconnected", f.Source), Text: r.problemText(f.Problem.Fault, f.Problem.Detail)}
		}
		return step{Icon: "sources", Title: r.t("step.disconnected", f.Source)}
	case domain.InstallStatusChanged:
		return step{Icon: "sources", Title: r.t("standing."+string(f.InstallStatus), f.Source)}
	case domain.AccessChanged:
		return step{Icon: "person", Title: r.or("act."+f.Act, f.Act), Text: f.About}
	case domain.DataErased:
		return step{Icon: "settings", Title: r.or("step.erased."+string(f.Scope), r.t("step.erased"))}
	case domain.DataExported:
		return step{Icon: "down", Title: r.t("step.exported")}
	}
	return step{}
}

func (r *request) changeText(change domain.Change) string {
	text := r.t("change."+string(change.Part)+"."+string(change.Action), change.ID)
	if len(change.Fields) > 0 {
		text += " (" + strings.Join(mapped(change.Fields, func(field string) string { return strings.ToLower(r.keyName(change, field)) }), ", ") + ")"
	}
	return text
}
