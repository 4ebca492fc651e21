package console

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"notify/app/health"

	"notify/app/sources"
	"notify/domain"
	"notify/ports/lists"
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

// typeTile offers a type of source or destination.
type typeTile struct{ Type, Name, About, URL string }

// tiles lists types with the most used first.
func (v *request) tiles(types []string, path string) []typeTile {
	usual := []string{"http", "agovena", "stripe", "email", "woocommerce", "discord", "shopify", "slack", "shoptet"}
	slices.SortFunc(types, func(a, b string) int { return cmp.Or(slices.Index(usual, b)-slices.Index(usual, a), cmp.Compare(a, b)) })
	return lists.Map(types, func(name string) typeTile {
		return typeTile{Type: name, Name: v.TypeName(name), About: v.or("type."+name+".about", ""), URL: v.Base() + path + "?type=" + name}
	})
}

func (v *request) sourceTiles() []typeTile {
	return v.tiles(slices.Collect(maps.Keys(v.use.Sources)), "/new-source")
}

func (v *request) sourceRow(source domain.Source) partRow {
	row := partRow{
		partActions: actionsOf(v, v.use.Editor.SourceParts(), "/sources", source.ID, source.Disabled),
		Type:        source.Type, TypeName: v.TypeName(source.Type), Health: chip{"good", v.t("health.connected")},
	}
	_, remote := v.use.Sources[source.Type].(sources.RemoteSource)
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

// heardRow adds what the log tells of a source.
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
	rows := lists.Map(v.Shop.Sources, func(source domain.Source) partRow { return v.heardRow(source, overview) })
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

	Recipients []recipientRow
	Rules      []option
}

func (v *request) partPage(typeName string) partPage {
	return partPage{Type: typeName, Steps: v.numbered("steps." + typeName), Vendor: v.or("steps."+typeName+".url", "")}
}

// settingKey is the key of a field's label, which a type may word in its own way.
func (w *words) settingKey(typeName, setting string) string {
	if own := "setting." + typeName + "." + setting; w.has(own) {
		return own
	}
	return "setting." + setting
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
	v.form.Values = url.Values{
		"type": {source.Type}, "domain": {source.Domain}, "precision": {precisionText(source.Precision)},
		"revision": {parts.Revision(v.Shop, source.ID)},
	}
	return v.showSourceForm()
}

func (v *request) showSourceForm() error {
	typeName := v.form.Get("type")
	adapter, known := v.use.Sources[typeName]
	if !known {
		return errNotFound
	}
	shown, title, stored := v.partPage(typeName), v.t("source.connect", v.TypeName(typeName)), v.Shop.Source(v.id())
	if stored != nil {
		overview, err := v.use.Monitor.Overview(v.ctx, v.Shop)
		if err != nil {
			return err
		}
		shown.Row, title = new(v.heardRow(*stored, overview)), stored.ID
	}
	if _, remote := adapter.(sources.RemoteSource); !remote {
		shown.Webhook = sources.WebhookURL(v.use.PublicURL, v.Shop.ID, cmp.Or(v.id(), v.form.Get("id")))
	}
	for _, setting := range adapter.Settings() {
		switch key := v.settingKey(typeName, setting.Key); {
		case setting.Key == "domain" || setting.Key == "precision":
			shown.Fields = append(shown.Fields, v.form.Field("text", setting.Key, key))
		case stored != nil && stored.PrivateToken+stored.Secret == "":
			shown.Steps = nil // the add-on has credentials of its own
		default:
			shown.Fields = append(shown.Fields, v.form.secretField(setting.Key, key, stored != nil))
		}
	}
	return v.show("source", "sources", title, shown)
}

func saveSource(v *request) error {
	f, parts := &v.form, v.use.Editor.SourceParts()
	precision, problems := parsePrecision(f.text("precision"))
	source := shopfile.Source{
		ID: cmp.Or(v.id(), f.Get("id")), Type: f.Get("type"), Domain: f.text("domain"), Precision: precision,
		PrivateToken: domain.Secret(f.Get("private_token")), Secret: domain.Secret(f.Get("secret")),
	}.ToDomain()
	if stored := v.Shop.Source(v.id()); stored != nil {
		source.Disabled = stored.Disabled
	}
	err := problems.Err()
	if err == nil {
		_, err = parts.Save(v.ctx, v.editingPart(), source)
	}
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
