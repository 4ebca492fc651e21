package console

import (
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"notify/app/shops"
	"notify/domain"
	"notify/ports/shopfile"
)

func exportFile(r *request) error {
	data, err := shopfile.Export(*r.Shop, r.types)
	if err != nil {
		return err
	}
	r.attach(r.Shop.ID+".yaml", "application/yaml")
	_, _ = r.w.Write(data) // fails only if the browser has gone
	return nil
}

type filePage struct {
	// Checked says that the file has no mistake, and would do what the forecast says.
	Checked bool
	forecast
	Warnings []string
}

func showFile(r *request) error { return r.showSettings("file", filePage{}) }

// importFile first lists what the file would change, and applies it when it is posted again with the revision of that list.
func importFile(r *request) error {
	f := &r.form
	data := []byte(f.Get("text"))
	if upload, _, err := r.raw.FormFile("file"); err == nil {
		defer upload.Close()
		if data, err = io.ReadAll(upload); err != nil {
			return err
		}
		f.Del("revision")
	}
	file, err := shopfile.Parse(data, r.types, nil)
	// The form carries it on as text, also if it was saved as UTF-16. Parse has reported what cannot be read.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	f.Set("text", strings.ToValidUTF8(string(text), "\ufffd"))
	if err == nil && f.Get("revision") != "" {
		var edited shops.Edited
		if edited, err = r.use.Editor.Import(r.ctx, r.editing(), file.Shop); err == nil {
			if !r.Credential.Opens(edited.Shop) {
				return r.redirect(r.root + "/sign-in?done=imported")
			}
			return r.saved("/settings/file", "imported", edited)
		}
		f.Stale = errors.Is(err, shops.ErrStale)
		if f.Stale {
			f.status, err = statusOf(err), nil
		}
	}
	var plan shops.Configured
	if err == nil {
		plan, err = r.use.Editor.PlanImport(r.Shop, file.Shop)
	}
	if problems, ok := errors.AsType[domain.Problems](err); ok {
		err = file.Locate(problems)
	}
	if mistakes, ok := errors.AsType[shopfile.Mistakes](err); ok {
		const listed = 20
		for _, found := range mistakes[:min(len(mistakes), listed)] {
			// A file has keys and ids, so its mistakes do not go by labels and names.
			f.wrong("text", r.t("file.mistake", max(found.Line, 1), strings.TrimPrefix(found.Path+": ", ": ")+r.translator.reason(found.Reason)))
		}
		return showFile(r)
	}
	if err != nil {
		return err
	}
	shown, err := r.forecastOf(plan.Shop)
	if err != nil {
		return err
	}
	f.Set("revision", shops.FileRevision(r.Shop))
	return r.showSettings("file", filePage{
		Checked: true, forecast: shown,
		Warnings: mapped(plan.Warnings, func(warning domain.Problem) string { return r.reason(warning.Reason) }),
	})
}
