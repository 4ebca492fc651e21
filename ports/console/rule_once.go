package console

import (
	"crypto/rand"
	"net/url"
	"slices"
	"strings"

	"notify/domain"
)

// Each form for a new rule has an address of its own, and the browser remembers which rule it made.
// So Back leads to that rule, and saving the form again changes it instead of making a second.
const (
	formParameter = "form"
	madeCookie    = "notify_made"
	maxMade       = 10
)

// formKey is that of the page's address.
func (r *request) formKey() string {
	const longest = 26
	key := r.raw.URL.Query().Get(formParameter)
	return key[:min(len(key), longest)]
}

// madeRules has, newest first, a form's key with its rule's id and revision.
func (r *request) madeRules() (made []url.Values) {
	for entry := range strings.SplitSeq(r.cookie(madeCookie), "|") {
		if values, err := url.ParseQuery(entry); err == nil && values.Has(formParameter) {
			made = append(made, values)
		}
	}
	return made
}

// madeRule is nil unless the page's form has made a rule, and that still exists.
func (r *request) madeRule() url.Values {
	for _, made := range r.madeRules() {
		if made.Get(formParameter) == r.formKey() && r.Shop.Rule(made.Get("id")) != nil {
			return made
		}
	}
	return nil
}

func (r *request) noteMadeRule(id, revision string) {
	if r.formKey() == "" {
		return
	}
	made := slices.Insert(r.madeRules(), 0, url.Values{formParameter: {r.formKey()}, "id": {id}, "revision": {revision}})
	r.setCookie(madeCookie, strings.Join(mapped(made[:min(len(made), maxMade)], url.Values.Encode), "|"), domain.Day)
}

// leadToOwnAddress redirects a new rule's form that has no key yet, or that has been saved.
func (r *request) leadToOwnAddress() (led bool, err error) {
	if r.formKey() == "" {
		query := r.raw.URL.Query()
		query.Set(formParameter, rand.Text()[:10])
		return true, r.redirect(r.Base() + "/new-rule?" + query.Encode())
	}
	if made := r.madeRule(); made != nil {
		return true, r.redirect(r.Base() + "/rules/" + made.Get("id"))
	}
	return false, nil
}

// continueMadeRule turns a new rule's form that was saved before into that rule's.
func (r *request) continueMadeRule() {
	made := r.madeRule()
	if r.id() != "" || made == nil {
		return
	}
	r.raw.SetPathValue("id", made.Get("id"))
	if r.form.Get("revision") == "" {
		r.form.Set("revision", made.Get("revision"))
	}
}

// hasTwin finds a rule that differs only by its id, as when the answer to the first Save was lost.
func (r *request) hasTwin(rule domain.Rule) bool {
	return slices.ContainsFunc(r.Shop.Rules, func(other domain.Rule) bool {
		rule.ID, rule.State = other.ID, other.State
		return other.Template == rule.Template && other.Name == rule.Name && r.sameRule(rule, other)
	})
}
