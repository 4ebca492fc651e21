package console

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"notify/app/sources"
	"notify/domain"
)

// apiForm is the part of a source's form that gives Notify an API that the source could do without.
type apiForm struct {
	// Address says where the shop is, and Credentials open it.
	Address, Credentials []control
	// OneClick says that the shop can hand the credentials out itself.
	OneClick bool
	// Upgrade says what they bring, while the source has none.
	Upgrade string
	// ManualSteps are what to do at the vendor's without them.
	ManualSteps []string
}

// withAPIForm moves the settings of an optional API to a part of their own, whose steps come first.
func (r *request) withAPIForm(page sourcePage, described domain.Description, stored domain.Settings) sourcePage {
	api := &apiForm{OneClick: r.use.Connector.Offers(described.Type)}
	fields := page.Fields
	page.Fields = nil
	for i, setting := range described.Settings {
		switch {
		case setting.Address:
			api.Address = append(api.Address, fields[i])
		case setting.API:
			api.Credentials = append(api.Credentials, fields[i])
		default:
			page.Fields = append(page.Fields, fields[i])
		}
	}
	if !described.HasCredentials(stored) {
		api.Upgrade = r.or("upgrade."+described.Type, "")
	}
	if api.OneClick {
		r.letFormsLeave()
	}
	api.ManualSteps, page.Steps, page.API = page.Steps, r.numbered("steps."+described.Type+".api"), api
	return page
}

// letFormsLeave is for a page with a form whose answer redirects to a vendor. A browser applies
// form-action to each redirect, and the vendor may lead on to a workspace's or a sign-on service's own host.
func (r *request) letFormsLeave() {
	policy := r.w.Header().Get("Content-Security-Policy")
	r.w.Header().Set("Content-Security-Policy", strings.Replace(policy, "form-action 'self';", "form-action 'self' https: http:;", 1))
}

// wantsOneClick tells the button from Enter in another field, which presses the form's first button too.
func (r *request) wantsOneClick(source domain.Source) bool {
	return r.form.Has("authorize") && !slices.ContainsFunc(r.types.Sources.Of(source.Type).Settings, func(setting domain.Setting) bool {
		return setting.Secret && !source.Settings[setting.Key].IsZero()
	})
}

// beginOneClick leads to the shop's own page, or returns why it cannot.
func (r *request) beginOneClick(source domain.Source) error {
	back := r.use.PublicURL + "/shops/" + r.Shop.ID + "/sources/" + source.ID + "/authorized/"
	page, err := r.use.Connector.Begin(r.ctx, r.editingPart(), source, r.brand.ServiceName(), back)
	if problem, failed := errors.AsType[*domain.SourceError](err); failed {
		r.form.wrong("", r.reason(problem.Fault.With(problem.Detail)))
		return r.showSourceForm()
	}
	if err != nil {
		return err
	}
	return r.redirect(page)
}

// endOneClick is where the shop sends the owner back to, whatever they chose there.
func endOneClick(r *request) error {
	declined, err := r.use.Connector.Abandon(r.ctx, r.Shop.ID, r.raw.PathValue("grant"))
	switch stored := r.Shop.Source(r.id()); {
	case err != nil:
		return err
	case declined == nil && stored != nil && r.use.Sources.HasAPI(*stored):
		return r.sourceSaved(*stored)
	case stored != nil:
		return r.done("/sources/"+stored.ID, "", "trouble", "not_authorized")
	case declined != nil:
		return r.redirect(r.Base() + "/new-source?" + url.Values{"type": {declined.Type}, "id": {declined.ID}, "trouble": {"not_authorized"}}.Encode())
	}
	return r.done("/sources", "", "trouble", "not_authorized")
}

// testSource shows what the source's API says, on a page of its own address, so that reloading tests again.
func testSource(r *request) error {
	problem, err := r.use.SourceTester.Test(r.ctx, r.Shop.ID, r.id(), r.Credential.Actor())
	tested := banner{"good", r.t("source.test.passed")}
	switch {
	case domain.CodeOf(err) == domain.TooFrequent:
		tested = banner{"warn", r.explain(err)}
	case err != nil:
		return err
	case sources.FaultOf(problem) == domain.FaultNotRegistered:
		// The test has them registered, unless the last try has found what stands in the way of that.
		tested.Text = r.t("source.test.registering")
		if known := r.Shop.Source(r.id()).State.Problem; sources.FaultOf(known) == domain.FaultNotRegistered {
			tested = banner{"warn", r.reason(known.Fault.With(known.Detail))}
		}
	case problem != nil:
		tested = banner{"warn", r.reason(problem.Fault.With(problem.Detail))}
	}
	return r.showStoredSource(&tested)
}
