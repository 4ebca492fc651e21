package console

import (
	"slices"
	"strings"

	"notify/domain"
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
	}
	if name.Scheduled() {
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
			about = append(about, r.paramText(param, value))
		}
	}
	if rule.When != "" {
		about = append(about, r.conditionText(rule.Template, rule.When, false))
	}
	if rule.Items != "" {
		about = append(about, r.t("key.items")+": "+r.conditionText(rule.Template, rule.Items, true))
	}
	if rule.At != nil {
		about = append(about, rule.At.String())
	}
	about = append(about, r.daysText(rule.Days))
	if rule.Wait > 0 {
		about = append(about, r.t("key.wait")+": "+r.catalogue.Span(rule.Wait))
	}
	if rule.Silence > 0 {
		about = append(about, r.t("key.silence")+": "+r.catalogue.Span(rule.Silence))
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
