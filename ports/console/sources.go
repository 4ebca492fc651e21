package console

import (
	"cmp"
	"errors"
	"net/url"

	"notify/app/health"
	"notify/app/shops"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/shopfile"
)

// partRow is a source or a destination in a list.
type partRow struct {
	partActions
	Type, TypeName string
	Health         chip
	// Problem says what is wrong and what fixes it.
	About, Problem string
	Attention      []attention
	// Webhook is the address that the owner has to give the source, if Notify does not register it.
	Webhook string
}

func (r *request) sourceRow(source domain.Source, overview overviewPage) partRow {
	row := partRow{
		partActions: actionsOf(r, r.use.Editor.SourceParts(), "/sources", source.ID, source.Disabled),
		Type:        source.Type, TypeName: r.TypeName(source.Type), Health: chip{"good", r.t("health.connected")},
	}
	remote := r.use.Sources.HasAPI(source)
	if !remote {
		row.Webhook, row.Health = sources.WebhookURL(r.use.PublicURL, r.Shop.ID, source.ID), chip{"idle", r.t("health.listening")}
	}
	last, heard := overview.LastHeard[source.ID]
	row.About = r.t("source.silent", health.OverviewDays)
	if heard {
		row.About = r.t("source.last", r.When(last))
	}
	switch {
	case !source.Live():
		row.Health, row.Problem = chip{"idle", r.t("health.off")}, r.t("source.off")
	case remote && !source.State.Connected:
		row.Health = chip{"warn", r.t("health.connecting")}
	case heard:
		row.Health = chip{"good", r.t("health.connected")}
	}
	return r.withConcerns(domain.PartSource, row)
}

type partsPage struct {
	Rows  []partRow
	Types []typeTile
}

func showSources(r *request) error {
	overview, err := r.overview()
	if err != nil {
		return err
	}
	rows := mapped(r.Shop.Sources, func(source domain.Source) partRow { return r.sourceRow(source, overview) })
	return r.show("sources", "sources", r.t("nav.sources"), partsPage{Rows: rows, Types: r.sourceTiles()})
}

// partPage is the form of one source or destination.
type partPage struct {
	// Row is nil for a new one.
	Row           *partRow
	Type, Webhook string
	// Steps are what to do at the vendor's, whose page is Vendor.
	Steps  []string
	Vendor string
	Fields []control
	// Confirms is a destination whose recipients confirm by mail, so that saving it sends no test.
	Confirms bool

	Recipients []recipientRow
	Rules      []option
}

// sourcePage is the form of one source.
type sourcePage struct {
	partPage
	// AddOn is a source that was installed with credentials of its own, and has nothing to set.
	AddOn bool
	// API is set for a type that can do without one.
	API *apiForm
	// Testable says that the source has an API to try, and Tested what came of that.
	Testable bool
	Tested   *banner
}

func (r *request) partPage(described domain.Description, stored domain.Settings) partPage {
	return partPage{
		Type: described.Type, Steps: r.numbered("steps." + described.Type), Vendor: described.SetupURL,
		Fields: mapped(described.Settings, func(s domain.Setting) control { return r.form.settingField(described.Type, s, stored) }),
	}
}

// showNewSource keeps the new source's id in the page's address. Going back to it
// then finds the source that was saved, and does not offer the address of a second one.
// The id cannot come from the name, since the webhook's address is copied before the form is sent.
func showNewSource(r *request) error {
	typeName, id := r.form.Get("type"), r.form.Get("id")
	switch saved := r.Shop.Source(id); {
	case r.types.Sources.Of(typeName).Type == "":
		return errNotFound
	case saved != nil && saved.Type == typeName:
		return r.redirect(r.Base() + "/sources/" + id)
	case saved != nil || !domain.ValidID(id):
		return r.redirect(r.Base() + "/new-source?" + url.Values{"type": {typeName}, "id": {domain.FreeID(typeName, r.Shop.Source)}}.Encode())
	}
	r.form.Values = url.Values{"type": {typeName}, "id": {id}}
	return r.showSourceForm()
}

func showSource(r *request) error { return r.showStoredSource(nil) }

func (r *request) showStoredSource(tested *banner) error {
	parts := r.use.Editor.SourceParts()
	source, err := parts.Find(r.Shop, r.id())
	if err != nil {
		return err
	}
	r.form.Values = url.Values{"type": {source.Type}, "name": {source.Name}, "revision": {parts.Revision(r.Shop, source.ID)}}
	r.form.fillSettings(r.types.Sources.Of(source.Type), source.Settings)
	return r.showSourcePage(tested)
}

func (r *request) showSourceForm() error { return r.showSourcePage(nil) }

func (r *request) showSourcePage(tested *banner) error {
	described, stored := r.types.Sources.Of(r.form.Get("type")), r.Shop.Source(r.id())
	if described.Type == "" {
		return errNotFound
	}
	settings := cmp.Or(stored, &domain.Source{}).Settings
	shown, title := sourcePage{partPage: r.partPage(described, settings), Tested: tested}, r.t("source.connect", r.TypeName(described.Type))
	if stored != nil {
		overview, err := r.overview()
		if err != nil {
			return err
		}
		shown.Row, title = new(r.sourceRow(*stored, overview)), r.SourceName(stored.ID)
		shown.Testable = stored.Live() && r.use.Sources.HasAPI(*stored)
	}
	if described.APIIsOptional() {
		shown = r.withAPIForm(shown, described, settings)
	}
	if !r.use.Sources.HasAPI(domain.Source{Type: described.Type}) {
		shown.Webhook = sources.WebhookURL(r.use.PublicURL, r.Shop.ID, cmp.Or(r.id(), r.form.Get("id")))
	} else if stored != nil && len(stored.Settings) == 0 {
		shown.AddOn, shown.Steps = true, nil
	}
	return r.show("source", "sources", title, shown)
}

func saveSource(r *request) error {
	f, parts := &r.form, r.use.Editor.SourceParts()
	spec := shopfile.Source{ID: cmp.Or(r.id(), f.Get("id")), Name: f.text("name"), Type: f.Get("type"), Settings: f.settings(r.types.Sources)}
	source := spec.ToDomain(r.types)
	if stored := r.Shop.Source(r.id()); stored != nil {
		source.Disabled = stored.Disabled
	}
	if len(f.Mistakes) > 0 {
		return r.showSourceForm()
	}
	var err error
	if r.wantsOneClick(source) {
		err = r.beginOneClick(source)
	} else {
		err = r.storeSource(source)
	}
	if _, taken := errors.AsType[*shops.Taken](err); taken {
		return r.done("/sources/"+source.ID, "", "trouble", "source_exists")
	}
	if err == nil {
		return nil
	}
	if err := f.take(err, func(shop *domain.Shop) string { return parts.Revision(shop, source.ID) }); err != nil {
		return err
	}
	return r.showSourceForm()
}

func (r *request) storeSource(source domain.Source) error {
	edited, err := r.use.Editor.SourceParts().Save(r.ctx, r.editingPart(), source)
	if err != nil {
		return err
	}
	return r.sourceSaved(*edited.Shop.Source(source.ID))
}

// sourceSaved leads on to what is left to do.
func (r *request) sourceSaved(source domain.Source) error {
	switch {
	case !r.use.Sources.HasAPI(source):
		return r.done("/sources/"+source.ID, "source_saved") // its address is still to be copied
	case !r.SetUp():
		return r.done("/setup", "source_saved")
	}
	return r.done("/sources", "source_saved")
}
