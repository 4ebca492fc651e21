package console

import (
	"net/url"

	"notify/app/shops"
	"notify/domain"
)

func (r *request) showSettings(tab string, data any) error {
	return r.show("settings_"+tab, "settings", r.t("settings."+tab), data)
}

func showPreferences(r *request) error {
	own := shops.PreferencesOf(r.Shop)
	r.form.Values = url.Values{
		"name": {own.Name}, "language": {string(own.Language)}, "timezone": {own.Timezone}, "retention": {own.Retention},
		"revision": {r.use.Editor.PreferencesRevision(r.Shop)},
	}
	return r.showSettings("shop", nil)
}

// savePreferences asks first if saving would erase anything.
func savePreferences(r *request) error {
	wanted := shops.Preferences{Profile: r.profile(), Retention: r.form.Get("retention")}
	plan, err := r.use.Editor.PlanPreferences(r.Shop, r.form.Get("revision"), wanted)
	var shown forecast
	if err == nil && !r.form.Has("confirmed") {
		shown, err = r.forecastOf(plan.Shop)
	}
	if len(shown.Consequences) > 0 {
		r.form.Set("confirmed", "true")
		return r.confirm(r.t("retention.sure"), confirmPage{forecast: shown, Yes: link{r.t("retention.yes"), "/settings"}, Back: "/settings"})
	}
	if err == nil {
		if _, err = r.use.Editor.SavePreferences(r.ctx, r.editing(), wanted); err == nil {
			return r.done("/settings", "saved")
		}
	}
	if err := r.form.take(err, r.use.Editor.PreferencesRevision); err != nil {
		return err
	}
	return r.showSettings("shop", nil)
}

func showColleagues(r *request) error {
	invited, err := r.use.Invitations.Open(r.ctx, r.Shop)
	if err != nil {
		return err
	}
	return r.showSettings("colleagues", r.letterLines(invited, r.t("letter.invited")))
}

func addColleague(r *request) error {
	edited, err := r.use.Editor.AddColleague(r.ctx, r.editing(), r.form.Get("email"))
	if err == nil {
		return r.saved("/settings/colleagues", "colleague_added", edited)
	}
	if err := r.form.take(err, nil); err != nil {
		return err
	}
	return showColleagues(r)
}

func askToRemoveColleague(r *request) error {
	const list = "/settings/colleagues"
	email := r.form.Get("email")
	next, err := r.use.Editor.PlanRemoveColleague(r.Shop, email)
	if domain.CodeOf(err) == domain.NotFound {
		return r.redirect(r.Base() + list)
	}
	if err != nil {
		return err
	}
	shown, err := r.forecastOf(next)
	if err != nil {
		return err
	}
	r.form.Values = url.Values{"email": {email}}
	return r.confirm(r.t("colleagues.remove.sure", email), confirmPage{forecast: shown, Yes: link{r.t("colleagues.remove.yes"), list + "/remove"}, Back: list})
}

func removeColleague(r *request) error {
	if err := r.use.Editor.RemoveColleague(r.ctx, r.editing(), r.form.Get("email")); err != nil {
		return err
	}
	return r.done("/settings/colleagues", "colleague_removed")
}
