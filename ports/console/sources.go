package console

import (
	"cmp"
	"net/url"

	"notify/app/health"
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
	// Webhook is the address that the owner has to give the source, if Notify does not register it.
	Webhook string
}

func (v *request) sourceRow(source domain.Source) partRow {
	row := partRow{
		partActions: actionsOf(v, v.use.Editor.SourceParts(), "/sources", source.ID, source.Disabled),
		Type:        source.Type, TypeName: v.TypeName(source.Type), Health: chip{"good", v.t("health.connected")},
	}
	remote := v.use.Sources.HasAPI(source)
	if !remote {
		row.Webhook, row.Health = sources.WebhookURL(v.use.PublicURL, v.Shop.ID, source.ID), chip{"idle", v.t("health.listening")}
	}
	switch problem := sources.Problem(source); {
	case source.Disabled:
		row.Health, row.Problem = chip{"idle", v.t("health.off")}, v.t("source.off")
	case problem != nil:
		row.Health, row.Problem = chip{"bad", v.t("health.trouble")}, v.problemText(problem.Fault, problem.Detail)
	case remote && !source.State.Connected:
		row.Health = chip{"warn", v.t("health.connecting")}
	}
	return row
}

// heardRow adds when the source last sent a webhook, and whether its webhooks are being refused.
func (v *request) heardRow(source domain.Source, overview health.Overview) partRow {
	row := v.sourceRow(source)
	row.About = v.t("source.silent", health.OverviewDays)
	if last, heard := overview.LastHeard[source.ID]; heard {
		if row.About = v.t("source.last", v.When(last)); row.Webhook != "" && row.Problem == "" {
			row.Health = chip{"good", v.t("health.connected")}
		}
	}
	for _, concern := range overview.Concerns {
		if concern.Kind == health.ConcernRefused && concern.About == source.ID && row.Problem == "" {
			row.Health, row.Problem = chip{"bad", v.t("health.trouble")}, v.Reason(concern.Fault)
		}
	}
	return row
}

type partsPage struct {
	Rows  []partRow
	Types []typeTile
}

func showSources(v *request) error {
	overview, err := v.use.Monitor.Overview(v.ctx, v.Shop)
	if err != nil {
		return err
	}
	rows := mapped(v.Shop.Sources, func(source domain.Source) partRow { return v.heardRow(source, overview) })
	return v.show("sources", "sources", v.t("nav.sources"), partsPage{Rows: rows, Types: v.sourceTiles()})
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
	// AddOn is a source that was installed with credentials of its own, and has nothing to set.
	AddOn bool
	// Confirms is a destination whose recipients confirm by mail, so that saving it sends no test.
	Confirms bool

	Recipients []recipientRow
	Rules      []option
}

func (v *request) partPage(described domain.Description, stored bool) partPage {
	return partPage{
		Type: described.Type, Steps: v.numbered("steps." + described.Type), Vendor: described.SetupURL,
		Fields: mapped(described.Settings, func(s domain.Setting) control { return v.form.settingField(described.Type, s, stored) }),
	}
}

func showNewSource(v *request) error {
	typeName := v.form.Get("type")
	v.form.Values = url.Values{"type": {typeName}, "id": {domain.FreeID(typeName, v.Shop.Source)}}
	return v.showSourceForm()
}

func showSource(v *request) error {
	parts := v.use.Editor.SourceParts()
	source, err := parts.Find(v.Shop, v.id())
	if err != nil {
		return err
	}
	v.form.Values = url.Values{"type": {source.Type}, "revision": {parts.Revision(v.Shop, source.ID)}}
	v.form.fillSettings(v.types.Sources.Of(source.Type), source.Settings)
	return v.showSourceForm()
}

func (v *request) showSourceForm() error {
	described, stored := v.types.Sources.Of(v.form.Get("type")), v.Shop.Source(v.id())
	if described.Type == "" {
		return errNotFound
	}
	shown, title := v.partPage(described, stored != nil), v.t("source.connect", v.TypeName(described.Type))
	if stored != nil {
		overview, err := v.use.Monitor.Overview(v.ctx, v.Shop)
		if err != nil {
			return err
		}
		shown.Row, title = new(v.heardRow(*stored, overview)), stored.ID
	}
	if !v.use.Sources.HasAPI(domain.Source{Type: described.Type}) {
		shown.Webhook = sources.WebhookURL(v.use.PublicURL, v.Shop.ID, cmp.Or(v.id(), v.form.Get("id")))
	} else if stored != nil && len(stored.Settings) == 0 {
		shown.AddOn, shown.Steps = true, nil
	}
	return v.show("source", "sources", title, shown)
}

func saveSource(v *request) error {
	f, parts := &v.form, v.use.Editor.SourceParts()
	source := shopfile.Source{ID: cmp.Or(v.id(), f.Get("id")), Type: f.Get("type"), Settings: f.settings(v.types.Sources)}.ToDomain(v.types)
	if stored := v.Shop.Source(v.id()); stored != nil {
		source.Disabled = stored.Disabled
	}
	if len(f.Mistakes) > 0 {
		return v.showSourceForm()
	}
	_, err := parts.Save(v.ctx, v.editingPart(), source)
	switch {
	case err == nil && !v.SetUp():
		return v.done("/setup", "source_saved")
	case err == nil:
		return v.done("/sources", "source_saved")
	}
	if err := f.take(err, func(shop *domain.Shop) string { return parts.Revision(shop, source.ID) }); err != nil {
		return err
	}
	return v.showSourceForm()
}
