package console

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"notify/app/rules"
	"notify/domain"
	"notify/ports/shopfile"
)

// readyRule is what a rule's template supplies. It is empty for a rule without one.
type readyRule struct {
	rules.GalleryRule
	// bare is the template with its defaults.
	bare domain.Rule
}

func (r *request) readyRule(template string) readyRule {
	listed, known := r.gallery(template)
	if !known {
		return readyRule{}
	}
	return readyRule{GalleryRule: listed, bare: r.resolved(listed.Example())}
}

// resolved writes out what a rule takes from its template, if it compiles.
func (r *request) resolved(rule domain.Rule) domain.Rule {
	compiled, problems := r.use.Rulebook.Compile(rule, r.Shop.Locale())
	if len(problems) > 0 {
		return rule
	}
	return compiled.Resolved()
}

// namedEvents are those of the form or else of the template.
func (r *request) namedEvents(ready readyRule) []domain.EventName {
	if names := r.formEvents(); len(names) > 0 {
		return mapped(names, func(name string) domain.EventName { return domain.EventName(name) })
	}
	return ready.Events
}

// heardEvents has * written out.
func (r *request) heardEvents(ready readyRule) []domain.EventName {
	events := r.namedEvents(ready)
	if slices.Contains(events, domain.EveryEvent) {
		return domain.Catalogue()
	}
	return events
}

func (r *request) formEvents() []string {
	return slices.Concat(r.form.Values["events"], strings.Fields(strings.ReplaceAll(r.form.Get("other_events"), ",", " ")))
}

// fillRuleForm is the inverse of readRuleForm.
func (r *request) fillRuleForm(rule domain.Rule) {
	ready := r.readyRule(rule.Template)
	params := r.resolved(rule).Params
	// A timing that the template takes from a parameter is shown once, as that parameter.
	implied := r.resolved(domain.Rule{Template: rule.Template, Params: params})
	if implied.Wait == rule.Wait {
		rule.Wait = 0
	}
	if implied.Silence == rule.Silence {
		rule.Silence = 0
	}
	if implied.At != nil && rule.At != nil && *implied.At == *rule.At {
		rule.At = nil
	}
	spec := shopfile.RuleOf(rule)
	values := url.Values{
		"name": {spec.Name}, "template": {spec.Template}, "to": spec.To,
		"wait": {spec.Wait}, "digest": {spec.Digest}, "at": {spec.At}, "days": spec.Days, "silence": {spec.Silence},
	}
	r.form.Values = values
	for _, param := range ready.Params {
		if value := cmp.Or(params[param.Name], param.Default); param.Type == "number" {
			values.Set("params."+param.Name, r.numberField(value))
		} else {
			values.Set("params."+param.Name, value)
		}
	}
	for _, event := range rule.Events {
		if _, _, native := event.Native(); native {
			values.Set("other_events", joined(", ", values.Get("other_events"), string(event)))
		} else {
			values.Add("events", string(event))
		}
	}
	if urgent := cmp.Or(rule.Urgent, ready.bare.Urgent); urgent != nil && *urgent {
		values.Set("urgent", "true")
	}
	for _, mention := range rule.Mentions {
		values.Add("mention_kind", mention.Channel+"."+strconv.FormatBool(mention.Role))
		values.Add("mention_id", mention.ID)
	}
	r.fillMessage(rule.Message)
	r.whenForm(ready).fill(rule.When)
	r.itemsForm(ready).fill(rule.Items)
}

// fillMessage ticks a box for each part that is left out.
func (r *request) fillMessage(message domain.MessageTemplate) {
	values := r.form.Values
	for name, text := range map[string]string{"title": message.Title, "body": message.Body, "link": message.Link, "color": message.Color} {
		if (name == "body" || name == "link") && text == domain.NoPart {
			values.Add("without", name)
			text = ""
		}
		values.Set("message."+name, text)
	}
	if message.NoFields {
		values["without"] = append(values["without"], "fields")
	}
	values["field_name"] = mapped(message.Fields, func(field domain.Field) string { return field.Name })
	values["field_value"] = mapped(message.Fields, func(field domain.Field) string { return field.Value })
}

func (r *request) formFields() (fields []domain.Field) {
	f := &r.form
	for i, name := range f.Values["field_name"] {
		if value := strings.ReplaceAll(f.nth("field_value", i), "\r\n", "\n"); strings.TrimSpace(name+value) != "" {
			fields = append(fields, domain.Field{Name: name, Value: value})
		}
	}
	return fields
}

// withoutLineEnds is what a browser makes of the value of a one-line field.
var withoutLineEnds = strings.NewReplacer("\r", "", "\n", "")

// formMessage takes an empty box for a part that is not set, unlike an empty string in a shop file.
func (r *request) formMessage(stored domain.MessageTemplate) domain.MessageTemplate {
	f := &r.form
	// What differs only by the line ends or the edges that a browser changes is no change.
	kept := func(name, was string) string {
		if typed := f.text(name); typed != strings.TrimSpace(was) {
			return typed
		}
		return was
	}
	keptLine := func(name, was string) string {
		if f.text(name) == strings.TrimSpace(withoutLineEnds.Replace(was)) {
			return was
		}
		return kept(name, was)
	}
	message := domain.MessageTemplate{
		Title: keptLine("message.title", stored.Title), Body: kept("message.body", stored.Body),
		Link: keptLine("message.link", stored.Link), Color: f.Get("message.color"), Fields: r.formFields(),
	}
	if f.Checked("without", "body") {
		message.Body = domain.NoPart
	}
	if f.Checked("without", "link") {
		message.Link = domain.NoPart
	}
	if f.Checked("without", "fields") {
		message.Fields, message.NoFields = nil, true
	}
	return message
}

// formParams leaves out a default that was not stored.
func (r *request) formParams(ready readyRule, stored map[string]string) (params map[string]string) {
	for _, param := range ready.Params {
		name := "params." + param.Name
		value := r.form.text(name)
		if param.Type == "number" && value != "" {
			amount, err := domain.ParseTypedAmount(value)
			if err != nil {
				r.form.wrong(name, r.reason(domain.ReasonOf(err)))
				amount.Number = param.Example
			}
			value = joined(" ", amount.Number, amount.Currency)
		}
		if _, given := stored[param.Name]; given || value != "" && value != param.Default {
			if params == nil {
				params = map[string]string{}
			}
			params[param.Name] = value
		}
	}
	return params
}

// readRuleForm records what cannot even be read in the form.
func (r *request) readRuleForm(ready readyRule) domain.Rule {
	f, stored, heard := &r.form, cmp.Or(r.Shop.Rule(r.id()), &domain.Rule{}), r.heardEvents(ready)
	spec := shopfile.Rule{
		ID: r.partID(domain.PartRule, cmp.Or(ready.ID, r.t("rule.default_id"))), Name: f.text("name"),
		Template: f.Get("template"), Params: r.formParams(ready, stored.Params), Events: r.formEvents(), To: f.Values["to"],
		When: r.whenForm(ready).read(stored.When), Items: r.itemsForm(ready).read(stored.Items),
		Wait: f.Get("wait"), Digest: f.Get("digest"),
	}
	// These fields go from the page with their events, so they must not stay in the rule.
	if slices.ContainsFunc(heard, domain.EventName.Timed) {
		spec.At, spec.Days = f.text("at"), strings.Fields(strings.Join(f.Values["days"], " "))
	}
	if slices.Contains(heard, domain.NoOrders) {
		spec.Silence = f.Get("silence")
	}
	if urgent := f.Get("urgent") == "true"; urgent != (ready.bare.Urgent != nil && *ready.bare.Urgent) {
		spec.Urgent = &urgent
	}
	rule, problems := spec.ToDomain()
	f.addProblems(problems)
	rule.Message = r.formMessage(stored.Message)
	for i, id := range f.Values["mention_id"] {
		id = strings.TrimSpace(id)
		if id != "" {
			channel, role, _ := strings.Cut(f.nth("mention_kind", i), ".")
			rule.Mentions = append(rule.Mentions, domain.Mention{Channel: channel, Role: role == "true", ID: id})
		}
	}
	rule.Disabled, rule.State = stored.Disabled, stored.State
	rule.To, rule.Events = inOrderOf(stored.To, rule.To), inOrderOf(stored.Events, rule.Events)
	if r.sameRule(rule, *stored) {
		return *stored
	}
	return rule
}

// inOrderOf undoes the order in which a browser sends checkboxes.
func inOrderOf[T comparable](stored, chosen []T) []T {
	kept := slices.DeleteFunc(slices.Clone(stored), func(item T) bool { return !slices.Contains(chosen, item) })
	return append(kept, slices.DeleteFunc(slices.Clone(chosen), func(item T) bool { return slices.Contains(stored, item) })...)
}

// sameRule ignores differences of spelling between a shop file and the form, so that saving an untouched rule makes no
// version.
func (r *request) sameRule(a, b domain.Rule) bool {
	meaning := func(rule domain.Rule) domain.Shop {
		rule = r.resolved(rule)
		rule.Urgent = new(rule.Urgent != nil && *rule.Urgent)
		return domain.Shop{ID: r.Shop.ID, Rules: []domain.Rule{rule}}
	}
	return len(meaning(a).ChangesTo(meaning(b))) == 0
}
