package console

import (
	"errors"
	"io"
	"net/url"
	"strings"

	"notify/app/shops"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"notify/app"
	"notify/domain"
	"notify/ports/shopfile"
)

func (v *request) showSettings(tab string, data any) error {
	return v.show("settings_"+tab, "settings", v.t("settings."+tab), data)
}

func showPreferences(v *request) error {
	own := shops.PreferencesOf(v.Shop)
	v.form.Values = url.Values{
		"name": {own.Name}, "language": {string(own.Language)}, "timezone": {own.Timezone}, "retention": {own.Retention},
		"revision": {v.use.Editor.PreferencesRevision(v.Shop)},
	}
	return v.showSettings("shop", nil)
}

func savePreferences(v *request) error {
	_, err := v.use.Editor.SavePreferences(v.ctx, v.editing(), shops.Preferences{Profile: v.profile(), Retention: v.form.Get("retention")})
	if err == nil {
		return v.done("/settings", "saved")
	}
	if err := v.form.take(err, v.use.Editor.PreferencesRevision); err != nil {
		return err
	}
	return v.showSettings("shop", nil)
}

func showColleagues(v *request) error { return v.showSettings("colleagues", nil) }

func addColleague(v *request) error {
	edited, err := v.use.Editor.AddColleague(v.ctx, v.editing(), v.form.Get("email"))
	if err == nil {
		return v.saved("/settings/colleagues", "colleague_added", edited)
	}
	if err := v.form.take(err, nil); err != nil {
		return err
	}
	return showColleagues(v)
}

func removeColleague(v *request) error {
	if err := v.use.Editor.RemoveColleague(v.ctx, v.editing(), v.form.Get("email")); err != nil {
		return err
	}
	return v.done("/settings/colleagues", "colleague_removed")
}

type tokensPage struct {
	Tokens []domain.Credential
	// Fresh is a token that was just made, on the only page that ever shows it.
	Fresh string
}

func showTokens(v *request) error { return v.showTokens("") }

func (v *request) showTokens(fresh domain.Secret) error {
	tokens, err := v.use.Tokens.List(v.ctx, v.Shop.ID)
	if err != nil {
		return err
	}
	return v.showSettings("tokens", tokensPage{Tokens: tokens, Fresh: fresh.Reveal()})
}

func createToken(v *request) error {
	_, secret, err := v.use.Tokens.Create(v.ctx, v.Shop.ID, v.form.Get("name"), v.Credential.Actor())
	if err == nil {
		v.form.Del("name")
	}
	if err := v.form.take(err, nil); err != nil {
		return err
	}
	return v.showTokens(secret)
}

func revokeToken(v *request) error {
	if err := v.use.Tokens.Revoke(v.ctx, v.Shop.ID, v.id(), v.Credential.Actor()); err != nil {
		return err
	}
	return v.done("/settings/tokens", "token_revoked")
}

func exportFile(v *request) error {
	data, err := shopfile.Export(*v.Shop, v.types)
	if err != nil {
		return err
	}
	v.attach(v.Shop.ID+".yaml", "application/yaml")
	_, _ = v.w.Write(data) // fails only if the browser has gone
	return nil
}

type filePage struct {
	// Checked says that the file has no mistake, and would make these Changes.
	Checked           bool
	Changes, Warnings []string
}

func showFile(v *request) error { return v.showSettings("file", filePage{}) }

// importFile first lists what the file would change, and applies it when it is posted again with the revision of that list.
func importFile(v *request) error {
	f := &v.form
	data := []byte(f.Get("text"))
	if upload, _, err := v.r.FormFile("file"); err == nil {
		defer upload.Close()
		if data, err = io.ReadAll(upload); err != nil {
			return err
		}
		f.Del("revision")
	}
	file, err := shopfile.Parse(data, v.types, nil)
	// The form carries it on as text, also if it was saved as UTF-16. Parse has reported what cannot be read.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	f.Set("text", strings.ToValidUTF8(string(text), "\ufffd"))
	if err == nil && f.Get("revision") != "" {
		var edited shops.Edited
		if edited, err = v.use.Editor.Import(v.ctx, v.editing(), file.Shop); err == nil {
			return v.saved("/settings/file", "imported", edited)
		}
		if f.Stale = errors.Is(err, shops.ErrStale); f.Stale {
			f.status, err = statusOf(err), nil
		}
	}
	var plan shops.Configured
	if err == nil {
		plan, err = v.use.Editor.PlanImport(v.Shop, file.Shop)
	}
	if problems, ok := errors.AsType[domain.Problems](err); ok {
		err = file.Locate(problems)
	}
	if mistakes, ok := errors.AsType[shopfile.Mistakes](err); ok {
		const listed = 20
		for _, found := range mistakes[:min(len(mistakes), listed)] {
			f.wrong("text", v.t("file.mistake", max(found.Line, 1), strings.TrimPrefix(found.Path+": ", ": ")+v.reason(found.Reason)))
		}
		return showFile(v)
	}
	if err != nil {
		return err
	}
	f.Set("revision", shops.FileRevision(v.Shop))
	return v.showSettings("file", filePage{
		Checked: true, Changes: mapped(plan.Changes, v.changeText),
		Warnings: mapped(plan.Warnings, func(warning domain.Problem) string { return v.reason(warning.Reason) }),
	})
}

type changesPage struct {
	Rows  []changeRow
	Older string
}

type changeRow struct {
	step
	Who string
}

func showChanges(v *request) error {
	const pageSize = 50
	found, err := v.use.Log.ListEntries(v.ctx, v.Shop.ID, app.EntryFilter{Page: app.Page{Newest: true, Limit: pageSize, Before: entryID(v.form.Get("before"))}, Acts: true})
	if err != nil {
		return err
	}
	shown := changesPage{Older: v.olderURL(found.Next)}
	for _, entry := range found.Items {
		row := changeRow{step: v.describe(entry), Who: v.who(entry.By)}
		switch fact := entry.Fact.(type) {
		case domain.RuleChanged:
			if fact.Action != domain.Removed {
				continue // the change of the shop says it, and a removed rule is only to be restored from here
			}
		case domain.DeliveryReplayed:
			row.Text, row.Link = "", v.entryLink("concern.show", fact.Queued)
		}
		row.When = v.When(entry.At)
		shown.Rows = append(shown.Rows, row)
	}
	return v.showSettings("changes", shown)
}
