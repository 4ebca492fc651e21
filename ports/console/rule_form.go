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
	return readyRule{GalleryRule: listed, bare: r.resolved(domain.Rule{Template: template})}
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
	if ready.bare.Wait != 0 {
		rule.Wait = 0
	}
	if ready.bare.Silence != 0 {
		rule.Silence = 0
	}
	if ready.bare.At != nil {
		rule.At = nil
	}
	spec := shopfile.RuleOf(rule)
	values := url.Values{"template": {spec.Template}, "to": spec.To, "wait": {spec.Wait}, "digest": {spec.Digest}, "at": {spec.At}, "silence": {spec.Silence}}
	r.form.Values = values
	for _, param := range ready.Params {
		if value := params[param.Name]; param.Type == "number" {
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
	if !r.fillClauses(ready, rule.When) {
		values.Set("mode", "expression")
		values.Set("when", rule.When)
	}
}

// numberField spells a number so that readNumber takes it back.
func (tr *translator) numberField(number string) string {
	if ambiguousNumber.MatchString(number) {
		number += "0"
	}
	return tr.catalogue.Decimal(number)
}

func (r *request) fillMessage(message domain.MessageTemplate) {
	values := r.form.Values
	for name, text := range map[string]string{"title": message.Title, "body": message.Body, "link": message.Link, "color": message.Color} {
		values.Set("message."+name, text)
	}
	values["field_name"] = mapped(message.Fields, func(field domain.Field) string { return field.Name })
	values["field_value"] = mapped(message.Fields, func(field domain.Field) string { return field.Value })
}

func (r *request) builder(ready readyRule) builder {
	return newBuilder(r.use.Rulebook.Variables(r.heardEvents(ready)))
}

// fillClauses reports whether the builder can show the condition.
func (r *request) fillClauses(ready readyRule, when string) bool {
	rows, anyOf, ok := r.builder(ready).decompose(ready.bare.When, when)
	if ok {
		values := r.form.Values
		values["clause_field"] = mapped(rows, func(row clause) string { return row.Field })
		values["clause_operator"] = mapped(rows, func(row clause) string { return row.Operator })
		values["clause_value"] = mapped(rows, func(row clause) string { return row.Value })
		values.Set("any", strconv.FormatBool(anyOf))
		values.Del("mode")
	}
	return ok
}

// formClauses leaves out rows without a variable.
func (r *request) formClauses() (rows []clause) {
	f := &r.form
	for i, field := range f.Values["clause_field"] {
		if field != "" && len(rows) < maxClauses {
			rows = append(rows, clause{Field: field, Operator: f.nth("clause_operator", i), Value: f.nth("clause_value", i)})
		}
	}
	return rows
}

// formCondition records each row's mistake beside it.
func (r *request) formCondition(ready readyRule) string {
	if r.form.Get("mode") == "expression" {
		return r.form.text("when")
	}
	b := r.builder(ready)
	var expressions []string
	for i, row := range r.formClauses() {
		expression, mistakeKey := b.write(row)
		if mistakeKey == "condition.needs_value" && r.drafting() {
			continue // it is about to be typed
		}
		if mistakeKey != "" {
			r.form.wrong("clause-"+strconv.Itoa(i), r.t(mistakeKey))
			continue
		}
		expressions = append(expressions, expression)
	}
	return compose(ready.bare.When, expressions, r.form.Get("any") == "true")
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

// readRuleForm records what cannot even be read in the form.
func (r *request) readRuleForm(ready readyRule) domain.Rule {
	f, stored := &r.form, cmp.Or(r.Shop.Rule(r.id()), &domain.Rule{})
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
	spec := shopfile.Rule{
		ID: r.id(), Template: f.Get("template"), Events: r.formEvents(), When: r.formCondition(ready), To: f.Values["to"],
		Wait: f.Get("wait"), Digest: f.Get("digest"), At: f.text("at"), Silence: f.Get("silence"),
	}
	if spec.ID == "" {
		spec.ID = newID(f, cmp.Or(spec.Template, r.t("rule.default_id")), r.Shop.Rule)
	}
	for _, param := range ready.Params {
		name := "params." + param.Name
		value, mistakeKey := f.text(name), ""
		if param.Type == "number" && value != "" {
			if value, mistakeKey = readNumber(value); mistakeKey != "" {
				f.wrong(name, r.t(mistakeKey))
			}
		}
		if _, given := stored.Params[param.Name]; given || value != "" && value != param.Default {
			if spec.Params == nil {
				spec.Params = map[string]string{}
			}
			spec.Params[param.Name] = value
		}
	}
	if urgent := f.Get("urgent") == "true"; urgent != (ready.bare.Urgent != nil && *ready.bare.Urgent) {
		spec.Urgent = &urgent
	}
	rule, problems := spec.ToDomain()
	f.addProblems(problems)
	// An empty box is a part that is not set, unlike an empty string in a shop file.
	rule.Message = domain.MessageTemplate{
		Title: keptLine("message.title", stored.Message.Title), Body: kept("message.body", stored.Message.Body),
		Link: keptLine("message.link", stored.Message.Link), Color: f.Get("message.color"), Fields: r.formFields(),
	}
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
