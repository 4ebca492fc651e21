package console

import (
	"slices"
	"strconv"
	"strings"

	"notify/app/rules"
	"notify/domain"
)

func allEvents() []domain.EventName {
	return append(domain.Catalogue(), domain.ClockEvents()...)
}

func (tr *translator) eventList(events []domain.EventName) string {
	const named = 3
	list := strings.Join(mapped(events[:min(len(events), named)], tr.eventName), ", ")
	if len(events) > named {
		list += " +" + tr.number(len(events)-named)
	}
	return list
}

func grouped(groups []optionGroup, label string, member option) []optionGroup {
	i := slices.IndexFunc(groups, func(group optionGroup) bool { return group.Label == label })
	if i < 0 {
		i, groups = len(groups), append(groups, optionGroup{Label: label})
	}
	groups[i].Options = append(groups[i].Options, member)
	return groups
}

// eventGroups offers the events that the shop's sources can raise, and any that is chosen already.
func (r *request) eventGroups(events []domain.EventName, chosen func(name string) bool) (groups []optionGroup) {
	topics := map[domain.Kind]string{
		domain.KindOrder: "orders", domain.KindPayment: "money", domain.KindRefund: "money", domain.KindDispute: "money",
		domain.KindInvoice: "money", domain.KindCreditNote: "money", domain.KindProduct: "goods", domain.KindStock: "goods",
		domain.KindCustomer: "customers", domain.KindReview: "customers", domain.KindShipment: "shipments",
	}
	var rest []option
	for _, event := range events {
		member := option{Value: string(event), Label: r.eventName(event), Selected: chosen(string(event))}
		switch topic := topics[event.Kind()]; {
		case topic == "":
			rest = append(rest, member)
		case member.Selected || r.canRaise(event):
			groups = grouped(groups, r.t("topic."+topic), member)
		}
	}
	return append(groups, optionGroup{Label: r.t("topic.other"), Options: rest})
}

// canRaise is true of every event while the shop has no source yet.
func (r *request) canRaise(event domain.EventName) bool {
	if event.Scheduled() {
		event = domain.OrderCreated
	}
	return len(r.Shop.Sources) == 0 || slices.ContainsFunc(r.Shop.Sources, func(source domain.Source) bool {
		return slices.Contains(r.use.Sources.Yields(source), event)
	})
}

func (r *request) paramField(param rules.Param, own *shopValues) control {
	name := "params." + param.Name
	field := r.form.Field("text", name, name)
	switch param.Type {
	case "duration":
		field = r.form.Durations(name, name, "1h", "6h", "24h", "48h", "72h", "5d", "7d", "14d")
	case "time", "number":
		field.Type = param.Type
	}
	field.Label, field.Hint = param.Label, own.note(param.Variable)
	if field.Type == "text" {
		field.Type, field.Options = "offering", own.offers(param.Variable)
	}
	return field
}

func (r *request) entityName(path string) string {
	entity, _, _ := strings.Cut(path, ".")
	return r.or("entity."+entity, entity)
}

// variableGroup is the heading that a variable is listed under: its list's name, or else its entity's.
func (r *request) variableGroup(path string) string {
	if list := (clause{Field: path}).list(); list != "" {
		return r.variableName(list)
	}
	return r.entityName(path)
}

// variableGroups lists what a message can use, each with the Liquid that shows it well.
func (r *request) variableGroups(events []domain.EventName, ready readyRule) (groups []optionGroup) {
	filters := map[string]string{"money": " | money", "number": " | number", "time": " | datetime"}
	variables := r.use.Rulebook.Variables(events)
	for i, variable := range variables {
		if strings.Contains(variable.Name, "[]") {
			continue
		}
		snippet := "{{ " + variable.Name + filters[variable.Type] + " }}"
		switch variable.Type {
		case "boolean":
			own := r.translators[r.Shop.Language]
			snippet = "{% if " + variable.Name + " %}" + own.t("true") + "{% else %}" + own.t("false") + "{% endif %}"
		case "list":
			var members []string
			for _, member := range variables[i+1:] {
				if name, inside := strings.CutPrefix(member.Name, variable.Name+"[]"); inside && name != ".id" && len(members) < maxLoopMembers {
					members = append(members, "{{ item"+name+filters[member.Type]+" }}")
				}
			}
			snippet = "{% for item in " + variable.Name + " %}\n- " + strings.Join(members, " · ") + "{% endfor %}"
		}
		groups = grouped(groups, r.entityName(variable.Name), option{Value: snippet, Label: r.variableName(variable.Name), Note: variable.Name})
	}
	for _, param := range ready.Params {
		groups = grouped(groups, r.t("entity.params"), option{Value: "{{ params." + param.Name + " }}", Label: param.Label, Note: "params." + param.Name})
	}
	return groups
}

func (r *request) mentionRows(rule domain.Rule) []mentionRow {
	var kinds []option
	for _, channel := range r.types.Destinations {
		if person, role := channel.Type+".false", channel.Type+".true"; channel.MentionID != nil {
			kinds = append(kinds, option{Value: person, Label: r.t("mention." + person)}, option{Value: role, Label: r.t("mention." + role)})
		}
	}
	rows := mapped(rule.Mentions, func(mention domain.Mention) mentionRow {
		return mentionRow{Kinds: selected(kinds, mention.Channel+"."+strconv.FormatBool(mention.Role)), ID: mention.ID}
	})
	return append(rows, mentionRow{Kinds: kinds})
}

// maxLoopMembers is how many of an element's parts an inserted loop shows: an item's name, code, quantity and total.
const maxLoopMembers = 4

// daysField is a choice of one day for a weekly summary, and of any for the rest.
func (r *request) daysField(heard []domain.EventName) control {
	field := r.form.Days("days", "rule.days")
	if slices.Contains(heard, domain.WeeklySummary) {
		field.Type, field.Label, field.Hint = "select", r.t("rule.day"), ""
		if monday := &field.Options[0]; !monday.Selected {
			monday.Value = "" // the default stays unset, so that saving an untouched form changes nothing
		}
	}
	return field
}
