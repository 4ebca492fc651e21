package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"notify/app"
	"notify/app/shops"
	"notify/domain"
	"notify/ports/shopfile"
)

type ruleRow struct {
	partActions
	Icon, About string
	To          []option
}

type rulesPage struct {
	Rows    []ruleRow
	Gallery []galleryGroup
}

func eventIcon(name domain.EventName) string {
	switch name.Kind() {
	case domain.KindOrder:
		return "cart"
	case domain.KindPayment, domain.KindRefund, domain.KindDispute, domain.KindInvoice, domain.KindCreditNote:
		return "card"
	case domain.KindProduct, domain.KindStock, domain.KindShipment:
		return "box"
	case domain.KindCustomer, domain.KindReview:
		return "person"
	case domain.KindSummary, domain.KindSilence:
		return "clock"
	}
	return "rules"
}

func showRules(r *request) error {
	return r.show("rules", "rules", r.t("nav.rules"), rulesPage{Rows: mapped(r.Shop.Rules, r.ruleRow), Gallery: r.galleryGroups(true)})
}

func (r *request) ruleRow(rule domain.Rule) ruleRow {
	row := ruleRow{partActions: actionsOf(r, r.use.Editor.RuleParts(), "/rules", rule.ID, rule.Disabled), Icon: "rules"}
	ready, _ := r.gallery(rule.Template)
	if events := slices.Concat(rule.Events, ready.Events); len(events) > 0 {
		row.Icon = eventIcon(events[0])
	}
	about := []string{strings.TrimSuffix(ready.Description, ".")}
	if len(rule.Events) > 0 {
		about[0] = r.eventList(rule.Events)
	}
	for _, param := range ready.Params {
		if value := rule.Params[param.Name]; value != "" {
			about = append(about, r.variableName("params."+param.Name)+": "+value)
		}
	}
	if rule.When != "" && ready.ID == "" {
		about = append(about, r.plainly(rule.When))
	} else if rule.When != "" {
		about = append(about, r.t("rule.own_condition"))
	}
	if rule.Digest > 0 {
		about = append(about, r.t("rule.digest")+": "+r.catalogue.Span(rule.Digest))
	}
	row.About = joined(" · ", about...)
	for _, id := range rule.To {
		row.To = append(row.To, option{Label: r.DestinationName(id), Note: r.destinationType(id)})
	}
	return row
}

func (r *request) destinationType(id string) string {
	if destination := r.Shop.Destination(id); destination != nil {
		return destination.Type
	}
	return "destinations"
}

type historyPage struct {
	URL, Revision string
	Exists        bool
	Versions      []versionRow
	Older         string
}

type versionRow struct {
	Version         int
	What, Who, When string
	// Note says what restoring it does about removed destinations.
	Note                string
	Settings            []versionSetting
	Current, Restorable bool
}

type versionSetting struct {
	Label, Value string
	Changed      bool
}

func showRuleHistory(r *request) error {
	const pageSize = 20
	history, err := r.use.Log.RuleHistory(r.ctx, r.Shop.ID, r.id(), app.Page{Before: entryID(r.form.Get("before")), Limit: pageSize})
	if err != nil {
		return err
	}
	current := r.Shop.Rule(r.id())
	if len(history.Items) == 0 && current == nil {
		return errNotFound
	}
	shown := historyPage{URL: r.Base() + "/rules/" + r.id(), Revision: r.use.Editor.RuleParts().Revision(r.Shop, r.id()),
		Exists: current != nil, Older: r.olderURL(history.Next)}
	var last *domain.Rule
	for i, past := range history.Items {
		row := versionRow{
			Version: past.Version, What: r.t("action." + string(past.Action)), Who: r.who(past.Entry.By), When: r.When(past.Entry.At),
			Current: current != nil && current.State.Version == past.Version,
		}
		row.Restorable = past.Was != nil && !row.Current
		if past.Was != nil {
			before := past.Was
			if i+1 < len(history.Items) && history.Items[i+1].Was != nil {
				before = history.Items[i+1].Was
			}
			last = cmp.Or(last, past.Was)
			if _, note := shops.Restored(r.Shop, *past.Was, last); row.Restorable {
				row.Note = r.reason(note)
			}
			row.Settings = r.versionSettings(*past.Was, *before)
		}
		shown.Versions = append(shown.Versions, row)
	}
	return r.show("rule_history", "rules", r.t("history.title", r.RuleName(r.id())), shown)
}

// versionSettings lists what a version sets, and what it no longer does.
func (r *request) versionSettings(rule, before domain.Rule) (settings []versionSetting) {
	old := r.ruleSettings(before)
	for i, setting := range r.ruleSettings(rule) {
		setting.Changed = setting.Value != old[i].Value
		if setting.Changed || setting.Value != "" {
			settings = append(settings, setting)
		}
	}
	return settings
}

func (r *request) ruleSettings(rule domain.Rule) []versionSetting {
	spec := shopfile.RuleOf(rule)
	ready, _ := r.gallery(rule.Template)
	var params []string
	for _, param := range ready.Params {
		if value := rule.Params[param.Name]; value != "" {
			params = append(params, param.Label+": "+value)
		}
	}
	flag := func(set *bool) string {
		if set == nil {
			return ""
		}
		return r.t(strconv.FormatBool(*set))
	}
	fields := mapped(rule.Message.Fields, func(field domain.Field) string { return field.Name + ": " + field.Value })
	return mapped([][2]string{
		{"template", ready.Name}, {"params", strings.Join(params, "\n")}, {"events", strings.Join(mapped(rule.Events, r.eventName), ", ")},
		{"when", rule.When}, {"to", strings.Join(rule.To, ", ")},
		{"title", rule.Message.Title}, {"body", rule.Message.Body}, {"fields", strings.Join(fields, "\n")},
		{"link", rule.Message.Link}, {"color", rule.Message.Color},
		{"wait", spec.Wait}, {"digest", spec.Digest}, {"at", spec.At}, {"silence", spec.Silence},
		{"urgent", flag(spec.Urgent)}, {"enabled", flag(spec.Enabled)},
		{"mentions", strings.Join(mapped(rule.Mentions, func(mention domain.Mention) string { return mention.ID }), ", ")},
	}, func(pair [2]string) versionSetting {
		return versionSetting{Label: r.t("key." + pair[0]), Value: pair[1]}
	})
}

func restoreRule(r *request) error {
	version, _ := strconv.Atoi(r.form.Get("version")) // what is no number is no version
	edited, err := r.use.Editor.RestoreRule(r.ctx, r.editing(), r.id(), version)
	if err != nil {
		return err
	}
	note := ""
	if len(edited.Warnings) > 0 && edited.Warnings[0].Path == "to" {
		note = edited.Warnings[0].Reason.Code
	}
	return r.done("/rules/"+r.id(), "restored", "trouble", note)
}
