package console

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"notify/app/access"
	"notify/app/shops"
	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

// form is what a page's fields hold, and what is wrong with it.
type form struct {
	url.Values
	request  *request
	Mistakes []mistake
	// Stale says that someone else saved first.
	Stale  bool
	status int
}

type mistake struct{ Field, Text string }

func (r *request) newForm(values url.Values) form { return form{Values: values, request: r} }

// Form is the page's form.
func (r *request) Form() *form { return &r.form }

// text returns a field without the space around it, and with \n for a browser's \r\n.
func (f *form) text(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(f.Get(name), "\r\n", "\n"))
}

// nth is one of several fields of the same name.
func (f *form) nth(name string, i int) string {
	if i < len(f.Values[name]) {
		return f.Values[name][i]
	}
	return ""
}

// Checked reports whether a checkbox is ticked.
func (f *form) Checked(name, value string) bool { return slices.Contains(f.Values[name], value) }

func (f *form) wrong(field, text string) {
	if f.status == 0 {
		f.status = http.StatusUnprocessableEntity
	}
	if found := (mistake{field, text}); !slices.Contains(f.Mistakes, found) {
		f.Mistakes = append(f.Mistakes, found)
	}
}

var listIndex = lazyregexp.New(`\[\d+\].*`)

func (f *form) addProblems(problems domain.Problems) {
	for _, problem := range problems {
		f.wrong(listIndex.ReplaceAllString(problem.Path, ""), f.request.reason(problem.Reason))
	}
}

// take shows a use case's refusal in the form, and returns only an error that the visitor cannot fix.
// After a stale save the form gets the current revision, so that saving again overwrites, knowingly.
func (f *form) take(err error, current func(*domain.Shop) string) error {
	problems, invalid := errors.AsType[domain.Problems](err)
	_, taken := errors.AsType[*shops.Taken](err)
	_, unsent := errors.AsType[*access.MailError](err)
	switch code := domain.CodeOf(err); {
	case err == nil:
		return nil
	case invalid:
		f.addProblems(problems)
	case taken:
		f.wrong("id", f.request.t("form.name_taken"))
	case errors.Is(err, shops.ErrStale):
		shop, err := f.request.use.Log.Shop(f.request.ctx, f.request.Shop.ID)
		if err != nil {
			return err
		}
		f.Stale = true
		f.Set("revision", current(shop))
	case unsent || code == domain.Conflict || code == domain.TooFrequent || code == domain.Invalid:
		f.wrong("", f.request.explain(err))
	default:
		return err
	}
	f.status = statusOf(err)
	return nil
}

// control is one field, ready for the template "field".
type control struct {
	Name, Type, Label, Hint, Value, Error, Placeholder string
	Options                                            []option
	// Emptying is the checkbox that removes stored secrets, which an empty field keeps.
	Emptying *option
}

type option struct {
	Value, Label, Note string
	Selected           bool
}

// Field describes a field. Its hint and example are under the label's key.
func (f *form) Field(kind, name, labelKey string) control {
	w := f.request.translator
	return control{
		Name: name, Type: kind, Label: w.t(labelKey), Hint: w.or(labelKey+".hint", ""), Placeholder: w.or(labelKey+".example", ""),
		Value: f.Get(name), Error: f.Slot(name).Error,
	}
}

// Labelled is Field for the operator's pages, whose words are not in the catalogue.
func (f *form) Labelled(kind, name, label, hint string) control {
	return control{Name: name, Type: kind, Label: label, Hint: hint, Value: f.Get(name), Error: f.Slot(name).Error}
}

// Slot is the place for a field's mistakes, for the template "mistake".
func (f *form) Slot(name string) control {
	var texts []string
	for _, found := range f.Mistakes {
		if found.Field == name {
			texts = append(texts, found.Text)
		}
	}
	return control{Name: name, Error: strings.Join(texts, " ")}
}

// Choice describes a select. It keeps a value that is not among the options, as one from a shop file may be.
func (f *form) Choice(name, labelKey string, options []option) control {
	field := f.Field("select", name, labelKey)
	field.Options = selected(options, field.Value)
	return field
}

func selected(options []option, value string) []option {
	options = slices.Clone(options)
	i := slices.IndexFunc(options, func(o option) bool { return o.Value == value })
	switch {
	case i >= 0:
		options[i].Selected = true
	case value != "":
		options = append(options, option{Value: value, Label: value, Selected: true})
	}
	return options
}

// Durations is a select of lengths of time, after the choice of none if the label has words for that.
func (f *form) Durations(name, labelKey string, choices ...string) control {
	w := f.request.translator
	var options []option
	if words.Has(labelKey + ".none") {
		options = append(options, option{Label: w.t(labelKey + ".none")})
	}
	var spans []time.Duration
	for _, choice := range append(choices, f.Get(name)) {
		if span, err := domain.ParseDuration(choice); err == nil {
			spans = append(spans, span)
		}
	}
	current, _ := domain.ParseDuration(f.Get(name)) // none is zero
	for _, span := range slices.Compact(slices.Sorted(slices.Values(spans))) {
		options = append(options, option{Value: domain.FormatDuration(span), Label: w.catalogue.Span(span), Selected: span == current})
	}
	field := f.Field("select", name, labelKey)
	field.Options = options
	return field
}

// Languages is a select of the languages, each under its own name.
func (f *form) Languages(name, labelKey string) control {
	return f.Choice(name, labelKey, mapped(domain.Languages(), func(code domain.Language) option {
		return option{Value: string(code), Label: translators[code].t("language")}
	}))
}

func switchPart[P any](parts shops.Parts[P], list string) handler {
	return func(r *request) error {
		on := r.form.Get("on") == "true"
		if err := parts.Switch(r.ctx, r.editing(), r.id(), on); err != nil {
			return err
		}
		// The part's own page may have a draft, which its owner wants to go on with.
		back := list
		if own := list + "/" + r.id(); r.cameFrom().Path == "/shops/"+r.Shop.ID+own {
			back = own
		}
		if on {
			return r.done(back, "switched_on")
		}
		return r.done(back, "switched_off")
	}
}

// partActions is what the templates "switch" and "remove" need.
type partActions struct {
	ID, URL, Name, Revision string
	On                      bool
}

func actionsOf[P any](r *request, parts shops.Parts[P], list, id string, disabled bool) partActions {
	return partActions{
		ID: id, URL: r.Base() + list + "/" + id, Name: r.names().Of(parts.Kind(), id), On: !disabled, Revision: parts.Revision(r.Shop, id),
	}
}

// editingPart keeps a new part from replacing one that has its id.
func (r *request) editingPart() shops.Editing {
	editing := r.editing()
	if r.id() == "" {
		editing.Revision = shops.Absent
	}
	return editing
}
