package console

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"notify/domain"
)

// describe words one entry of the log for an owner.
func (v *request) describe(entry domain.Entry) step {
	for _, describer := range []func(domain.Fact) step{v.describeArrival, v.describeEvent, v.describeDelivery, v.describeChange} {
		if shown := describer(entry.Fact); shown.Title != "" {
			shown.Tone = cmp.Or(shown.Tone, "idle")
			if shown.Icon == "replay" {
				shown.Text = joined(" ", v.who(entry.By)+".", shown.Text)
			}
			return shown
		}
	}
	return step{Icon: "activity", Tone: "idle", Title: string(entry.Fact.Type()), Text: v.reason(domain.Verbatim(entry.Fact.Describe()))}
}

func (v *request) describeArrival(fact domain.Fact) step {
	switch f := fact.(type) {
	case domain.WebhookReceived:
		if f.RepeatOf != 0 {
			return step{Icon: "repeat", Title: v.t("step.repeat"), Text: v.t("step.repeat.text")}
		}
		return step{Icon: "sources", Title: v.t("step.received", f.Source), Text: f.Topic}
	case domain.WebhookRecovered:
		return step{Icon: "sources", Title: v.t("step.recovered", f.Source), Text: v.t("step.recovered.text")}
	case domain.WebhookIgnored:
		return step{Icon: "pause", Title: v.t("step.ignored"), Text: cmp.Or(v.reason(f.Why), v.t("silence.no_rule")), Link: link{v.t("nav.rules"), v.Base() + "/rules"}}
	case domain.WebhookUnreadable:
		return step{Icon: "alert", Tone: "bad", Title: v.t("activity.unreadable"), Text: v.reason(f.Why)}
	case domain.WebhookReprocessed:
		return step{Icon: "replay", Title: v.t("step.reprocessed")}
	case domain.WebhooksRefused:
		return step{Icon: "alert", Tone: "warn", Title: v.t("concern.refused_requests", f.Count, f.Source), Text: v.Reason(f.Fault)}
	case domain.DetailFetched:
		return step{Icon: "search", Title: v.t("step.fetched"), Text: v.reason(f.Remark)}
	case domain.DetailRead:
		return step{Icon: "search", Title: v.t("step.read"), Text: v.reason(f.Remark)}
	case domain.DetailDelayed:
		return step{Icon: "clock", Tone: "warn", Title: v.t("step.delayed"), Text: v.problemText(f.Fault, f.Detail)}
	case domain.DetailMissing:
		return step{Icon: "alert", Tone: "warn", Title: v.t("step.missing"), Text: v.problemText(f.Fault, f.Detail)}
	case domain.OrdersNoted:
		return step{Icon: "search", Title: v.t("step.noted")}
	}
	return step{}
}

func (v *request) describeEvent(fact domain.Fact) step {
	switch f := fact.(type) {
	case domain.EventRaised:
		shown := step{Icon: eventIcon(f.Event), Tone: "brand", Title: v.eventName(f.Event), Verdicts: mapped(f.Verdicts, v.verdictRow)}
		if len(f.Verdicts) == 0 {
			shown.Text = v.t("silence.no_rule")
		}
		return shown
	case domain.EventRepeated:
		return step{Icon: "repeat", Title: v.t("step.event_repeated", v.eventName(f.Event)), Text: v.t("step.repeat.text"), Link: v.entryLink("step.show_first", f.First)}
	case domain.EventEvaluated:
		return step{Icon: "clock", Tone: "brand", Title: v.t("step.judged"), Verdicts: []verdictRow{v.verdictRow(f.Verdict)}}
	case domain.DigestGathered:
		return step{Icon: "clock", Title: v.t("step.gathered", v.RuleName(f.Rule)), Link: v.entryLink("step.show_digest", f.Window)}
	case domain.DigestClosed:
		return step{Icon: "clock", Title: v.t("step.digest_closed", v.RuleName(f.Rule), f.Count)}
	}
	return step{}
}

func (v *request) entryLink(labelKey string, id domain.EntryID) link {
	return link{v.t(labelKey), v.Base() + "/activity/" + id.String()}
}

func (w *translator) verdictChip(result domain.Result) chip {
	tones := map[domain.Result]string{domain.Matched: "good", domain.NotMatched: "idle"}
	return chip{cmp.Or(tones[result], "warn"), w.t("result." + string(result))}
}

func (v *request) verdictRow(verdict domain.Verdict) verdictRow {
	row := verdictRow{
		chip: v.verdictChip(verdict.Result), Rule: v.RuleName(verdict.Rule), Why: v.why(verdict.Why),
		URL: v.Base() + "/rules/" + verdict.Rule + "/history", Version: v.t("history.version", verdict.Version),
	}
	if rule := v.Shop.Rule(verdict.Rule); rule != nil && rule.State.Version == verdict.Version {
		row.URL = v.Base() + "/rules/" + verdict.Rule
	}
	if !verdict.Until.IsZero() {
		row.Why = v.t("step.looks_again", v.When(verdict.Until))
	}
	if !verdict.Fallback.IsZero() {
		row.Why = joined(" ", row.Why, v.t("preview.fallback"), v.reason(verdict.Fallback))
	}
	return row
}

func (v *request) describeDelivery(fact domain.Fact) step {
	progressed := func(icon, key string, s domain.DeliveryStep) step {
		return step{Icon: icon, Tone: v.statusChip(s.Status).Tone, Title: v.t(key, s.Destination), Text: v.progressText(s.Progress)}
	}
	switch f := fact.(type) {
	case domain.DeliveriesPlanned:
		if f.Fault != "" {
			return step{Icon: "pause", Title: v.t("step.plan_dropped"), Text: v.Reason(f.Fault)}
		}
		return step{Icon: "destinations", Title: v.t("step.planned", f.Count)}
	case domain.DeliveryQueued:
		shown := progressed("destinations", "step.queued", domain.DeliveryStep{Destination: f.Destination, Progress: f.Progress})
		if f.Status == domain.Skipped {
			shown.Title = v.t("step.skipped", f.Destination)
		}
		return shown
	case domain.DeliveryAttempted:
		shown := progressed("alert", "step.failed", f.DeliveryStep)
		if f.Status == domain.Delivered {
			shown = progressed("check", "step.delivered", f.DeliveryStep)
		}
		if f.Status == domain.DeadLetter {
			shown.Title = v.t("step.given_up", f.Destination)
		}
		if f.TookMillis != nil {
			shown.Text = v.t("step.took", v.catalogue.Span(max(time.Duration(*f.TookMillis)*time.Millisecond, time.Millisecond)))
		}
		shown.Text = joined(" ", shown.Text, v.answer(f.Outcome))
		return shown
	case domain.DeliveryHeld:
		return progressed("pause", "step.held", f.DeliveryStep)
	case domain.DeliverySkipped:
		return progressed("pause", "step.skipped", f.DeliveryStep)
	case domain.DeliveryReleased:
		return progressed("destinations", "step.queued", f.DeliveryStep)
	case domain.DeliveryReplayed:
		return progressed("replay", "step.replayed", f.DeliveryStep)
	case domain.DeliveryInterrupted:
		return step{Icon: "alert", Tone: "warn", Title: v.t("step.interrupted", f.Destination), Text: v.Reason(domain.FaultInterrupted)}
	case domain.DestinationPaused:
		return step{Icon: "pause", Tone: "bad", Title: v.t("concern.destination_paused", 0, f.Destination), Text: v.t("destination.paused")}
	case domain.DestinationResumed:
		return step{Icon: "check", Tone: "good", Title: v.t("step.resumed", f.Destination)}
	case domain.DestinationTested:
		return step{Icon: "destinations", Title: v.t("step.tested", f.Destination), Text: cmp.Or(v.Reason(f.Outcome.Fault), v.t("status.delivered"))}
	}
	return step{}
}

// answer gives what the destination said, for whoever is asked to help.
func (w *translator) answer(outcome domain.Outcome) string {
	if outcome.Status == 0 || outcome.Disposition == domain.Accepted {
		return ""
	}
	return w.t("step.answer", joined(" ", strconv.Itoa(outcome.Status), outcome.VendorCode))
}

func (v *request) describeChange(fact domain.Fact) step {
	switch f := fact.(type) {
	case domain.ShopChanged:
		const named = 10
		shown := step{Icon: "settings", Title: strings.Join(mapped(f.Changes[:min(len(f.Changes), named)], v.changeText), "\n")}
		if len(f.Changes) > named {
			shown.Text = v.t("changes.more", len(f.Changes)-named)
		}
		return shown
	case domain.RuleChanged:
		return step{
			Icon: "rules", Title: v.changeText(domain.Change{Action: f.Action, Part: domain.PartRule, ID: f.Rule}),
			Link: link{v.t("history.version", f.Version), v.Base() + "/rules/" + f.Rule + "/history"},
		}
	case domain.SourceChecked:
		if f.Problem != nil {
			return step{Icon: "alert", Tone: "warn", Title: v.t("concern.source_trouble", 0, f.Source), Text: v.problemText(f.Problem.Fault, f.Problem.Detail)}
		}
		return step{Icon: "sources", Tone: "good", Title: v.t("standing.active", f.Source)}
	case domain.InstallStatusChanged:
		return step{Icon: "sources", Title: v.t("standing."+string(f.InstallStatus), f.Source)}
	case domain.AccessChanged:
		return step{Icon: "person", Title: v.or("act."+f.Act, f.Act), Text: f.About}
	case domain.DataErased:
		return step{Icon: "settings", Title: v.t("step.erased")}
	}
	return step{}
}

func (v *request) changeText(change domain.Change) string {
	name := change.ID
	if change.Part == domain.PartRule {
		name = v.RuleName(name)
	}
	text := v.t("change."+string(change.Part)+"."+string(change.Action), name)
	if len(change.Fields) > 0 {
		text += " (" + strings.Join(mapped(change.Fields, func(field string) string { return strings.ToLower(v.or("key."+field, field)) }), ", ") + ")"
	}
	return text
}
