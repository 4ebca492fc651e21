package console

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"notify/app/health"
	"notify/app/shops"

	"notify/domain"
	"notify/ports/shopfile"
)

type recipientRow struct {
	Email   string
	Health  chip
	Waiting bool
}

func (v *request) destinationOptions() []option {
	return mapped(v.Shop.Destinations, func(d domain.Destination) option {
		return option{Value: d.ID, Label: d.ID, Note: d.Type, Selected: v.form.Checked("to", d.ID)}
	})
}

func (v *request) destinationRow(d domain.Destination) partRow {
	row := partRow{
		partActions: actionsOf(v, v.use.Editor.DestinationParts(), "/destinations", d.ID, d.Disabled),
		Type:        d.Type, TypeName: v.TypeName(d.Type), Health: chip{"good", v.t("health.on")},
	}
	rules := 0
	for _, rule := range v.Shop.Rules {
		if slices.Contains(rule.To, d.ID) {
			rules++
		}
	}
	const named = 2
	recipients := strings.Join(d.To[:min(len(d.To), named)], ", ")
	if len(d.To) > named {
		recipients += " +" + v.number(len(d.To)-named)
	}
	row.About = joined(" · ", recipients, v.t("destination.rules", rules))
	if quiet := d.QuietHours.String(); quiet != "" {
		row.About += " · " + v.t("destination.quiet", strings.Replace(quiet, "-", "–", 1))
	}
	switch {
	case d.Disabled:
		row.Health, row.Problem = chip{"idle", v.t("health.off")}, v.t("destination.off")
	case d.State.Paused != "":
		row.Health, row.Problem = chip{"bad", v.t("health.trouble")}, v.Reason(d.State.Paused)+" "+v.t("destination.paused")
	case slices.Contains(slices.Collect(maps.Values(d.State.Barred)), domain.FaultUnconfirmed):
		row.Health = chip{"warn", v.t("health.unconfirmed")}
	case len(d.To) > 0 && len(d.State.Barred) == len(d.To):
		row.Health = chip{"idle", v.t("health.unsubscribed")}
	}
	return row
}

func showDestinations(v *request) error {
	overview, err := v.overview()
	if err != nil {
		return err
	}
	rows := mapped(v.Shop.Destinations, v.destinationRow)
	for i, concern := range overview.Concerns {
		failing := concern.Kind == health.ConcernDeadLetters || concern.Kind == health.ConcernRetrying
		if at := slices.IndexFunc(rows, func(row partRow) bool { return row.Name == concern.About }); failing && rows[at].Problem == "" {
			rows[at].Health, rows[at].Problem = chip{"warn", v.t("health.failing")}, overview.Attention[i].Title+". "+overview.Attention[i].Text
		}
	}
	return v.show("destinations", "destinations", v.t("nav.destinations"), partsPage{Rows: rows, Types: v.destinationTiles()})
}

func showNewDestination(v *request) error {
	v.form.Values = url.Values{"type": {v.form.Get("type")}, "rules": mapped(v.Shop.Rules, func(rule domain.Rule) string { return rule.ID })}
	return v.showDestinationForm()
}

func showDestination(v *request) error {
	parts := v.use.Editor.DestinationParts()
	d, err := parts.Find(v.Shop, v.id())
	if err != nil {
		return err
	}
	from, until, _ := strings.Cut(d.QuietHours.String(), "-")
	v.form.Values = url.Values{
		"type": {d.Type}, "to": {strings.Join(d.To, "\n")},
		"quiet_from": {from}, "quiet_until": {until}, "revision": {parts.Revision(v.Shop, d.ID)},
	}
	v.form.fillSettings(v.types.Destinations.Of(d.Type), d.Settings)
	return v.showDestinationForm()
}

func (v *request) showDestinationForm() error {
	f, described, stored := &v.form, v.types.Destinations.Of(v.form.Get("type")), v.Shop.Destination(v.id())
	if described.Type == "" {
		return errNotFound
	}
	shown, title := v.partPage(described, stored != nil), v.t("destination.add", v.TypeName(described.Type))
	_, shown.Confirms = domain.FindSetting(described.Settings, "to")
	if stored == nil {
		shown.Rules = mapped(v.Shop.Rules, func(rule domain.Rule) option {
			return option{Value: rule.ID, Label: v.RuleName(rule.ID), Selected: f.Checked("rules", rule.ID)}
		})
		return v.show("destination", "destinations", title, shown)
	}
	shown.Row = new(v.destinationRow(*stored))
	shown.Recipients = mapped(stored.To, func(email string) recipientRow {
		switch stored.State.Barred[email] {
		case domain.FaultUnconfirmed:
			return recipientRow{Email: email, Health: chip{"warn", v.t("health.unconfirmed")}, Waiting: true}
		case domain.FaultUnsubscribed:
			return recipientRow{Email: email, Health: chip{"idle", v.t("health.unsubscribed")}}
		}
		return recipientRow{Email: email, Health: chip{"good", v.t("health.confirmed")}}
	})
	return v.show("destination", "destinations", stored.ID, shown)
}

func saveDestination(v *request) error {
	f, id := &v.form, v.id()
	if id == "" {
		id = newID(f, f.Get("type"), v.Shop.Destination)
	}
	spec := shopfile.Destination{
		ID: id, Type: f.Get("type"), Settings: f.settings(v.types.Destinations),
		To: strings.FieldsFunc(f.Get("to"), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }),
	}
	if from, until := f.text("quiet_from"), f.text("quiet_until"); from+until != "" {
		spec.QuietHours = from + "-" + until
	}
	destination, problems := spec.ToDomain(v.types)
	f.addProblems(problems)
	stored := v.Shop.Destination(v.id())
	destination.Disabled = stored != nil && stored.Disabled
	if len(f.Mistakes) > 0 {
		return v.showDestinationForm()
	}
	edited, err := v.use.Editor.SaveDestinationFor(v.ctx, v.editingPart(), destination, f.Values["rules"])
	if err != nil {
		if err := f.take(err, func(shop *domain.Shop) string { return v.use.Editor.DestinationParts().Revision(shop, id) }); err != nil {
			return err
		}
		return v.showDestinationForm()
	}
	switch saved := edited.Shop.Destination(id); {
	case slices.Contains(slices.Collect(maps.Values(saved.State.Barred)), domain.FaultUnconfirmed):
		return v.saved(v.afterDestination(id, edited.Unsent == nil), "confirm_first", edited)
	case stored == nil || !v.use.Channels.SameAddress(*stored, *saved) || v.retyped(destination):
		return v.test(id, "saved")
	}
	return v.done("/destinations/"+id, "saved")
}

// retyped reports whether a secret part of the address was entered, which is worth a test even if it is the same as before.
func (v *request) retyped(d domain.Destination) bool {
	return slices.ContainsFunc(v.types.Destinations.Of(d.Type).Settings, func(s domain.Setting) bool {
		return s.Identity && s.Secret && !d.Settings[s.Key].IsZero()
	})
}

// afterDestination is the next page: the first-run guide goes on, unless the destination needs fixing.
func (v *request) afterDestination(id string, well bool) string {
	if well && !v.SetUp() {
		return "/setup"
	}
	return "/destinations/" + id
}

func testDestination(v *request) error { return v.test(v.id(), "") }

// test sends a test message. If it fails, the page still says what was done before.
func (v *request) test(id, done string) error {
	outcome, err := v.use.Tester.Test(v.ctx, v.Shop.ID, id, v.Credential.Actor())
	switch {
	case domain.CodeOf(err) == domain.TooFrequent && done != "":
		return v.done("/destinations/"+id, done, "trouble", "too_many_tests")
	case err != nil:
		return err
	case outcome.Disposition != domain.Accepted:
		return v.done("/destinations/"+id, done, "trouble", "test", "fault", string(outcome.Fault))
	}
	return v.done(v.afterDestination(id, true), "tested")
}

func askAgain(v *request) error {
	err := v.use.Consents.AskAgain(v.ctx, v.Shop.ID, v.id(), v.form.Get("email"), v.Credential.Actor())
	switch {
	case err == nil:
		return v.done("/destinations/"+v.id(), "asked_again")
	case domain.CodeOf(err) == domain.NotFound || domain.CodeOf(err) == domain.Forbidden:
		return err
	}
	return v.saved("/destinations/"+v.id(), "", shops.Edited{Unsent: err})
}
