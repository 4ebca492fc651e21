package console

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"notify/domain"
	"notify/ports/shopfile"
)

type recipientRow struct {
	Email  string
	Health chip
	// Request is set while they are yet to confirm.
	Request *letterLine
}

func (r *request) destinationOptions() []option {
	return mapped(r.Shop.Destinations, func(d domain.Destination) option {
		return option{Value: d.ID, Label: r.DestinationName(d.ID), Note: d.Type, Selected: r.form.Checked("to", d.ID)}
	})
}

func (r *request) destinationRow(d domain.Destination) partRow {
	row := partRow{
		partActions: actionsOf(r, r.use.Editor.DestinationParts(), "/destinations", d.ID, d.Disabled),
		Type:        d.Type, TypeName: r.TypeName(d.Type), Health: chip{"good", r.t("health.on")},
	}
	rules := 0
	for _, rule := range r.Shop.Rules {
		if slices.Contains(rule.To, d.ID) {
			rules++
		}
	}
	const named = 2
	recipients := strings.Join(d.To[:min(len(d.To), named)], ", ")
	if len(d.To) > named {
		recipients += " +" + r.number(len(d.To)-named)
	}
	row.About = joined(" · ", recipients, r.t("destination.rules", rules))
	if d.HasQuietTimes() {
		hours := strings.Replace(d.QuietHours.String(), "-", "–", 1)
		row.About += " · " + r.t("destination.quiet", joined(", ", hours, r.daysText(d.QuietDays)))
	}
	switch {
	case d.Disabled:
		row.Health, row.Problem = chip{"idle", r.t("health.off")}, r.t("destination.off")
	case d.AllBarred():
		row.Health = chip{"idle", r.t("health.unsubscribed")}
	}
	return r.withConcerns(domain.PartDestination, row)
}

func showDestinations(r *request) error {
	if _, err := r.overview(); err != nil {
		return err
	}
	rows := mapped(r.Shop.Destinations, r.destinationRow)
	return r.show("destinations", "destinations", r.t("nav.destinations"), partsPage{Rows: rows, Types: r.destinationTiles()})
}

func showNewDestination(r *request) error {
	r.form.Values = url.Values{"type": {r.form.Get("type")}, "rules": mapped(r.Shop.Rules, func(rule domain.Rule) string { return rule.ID })}
	return r.showDestinationForm()
}

func showDestination(r *request) error {
	parts := r.use.Editor.DestinationParts()
	d, err := parts.Find(r.Shop, r.id())
	if err != nil {
		return err
	}
	from, until, _ := strings.Cut(d.QuietHours.String(), "-")
	r.form.Values = url.Values{
		"type": {d.Type}, "name": {d.Name}, "to": {strings.Join(d.To, "\n")},
		"quiet_from": {from}, "quiet_until": {until}, "quiet_days": d.QuietDays.Names(), "revision": {parts.Revision(r.Shop, d.ID)},
	}
	r.form.fillSettings(r.types.Destinations.Of(d.Type), d.Settings)
	return r.showDestinationForm()
}

func (r *request) showDestinationForm() error {
	f, described, stored := &r.form, r.types.Destinations.Of(r.form.Get("type")), r.Shop.Destination(r.id())
	if described.Type == "" {
		return errNotFound
	}
	shown, title := r.partPage(described, cmp.Or(stored, &domain.Destination{}).Settings), r.t("destination.add", r.TypeName(described.Type))
	_, shown.Confirms = domain.FindSetting(described.Settings, "to")
	if stored == nil {
		shown.Rules = mapped(r.Shop.Rules, func(rule domain.Rule) option {
			return option{Value: rule.ID, Label: r.RuleName(rule.ID), Selected: f.Checked("rules", rule.ID)}
		})
		return r.show("destination", "destinations", title, r.withConnectOffer(shown, nil))
	}
	if _, err := r.overview(); err != nil {
		return err
	}
	shown.Row = new(r.destinationRow(*stored))
	states, err := r.use.Consents.Requests(r.ctx, r.Shop.ID, *stored)
	if err != nil {
		return err
	}
	requests := r.letterLines(states, r.t("health.unconfirmed"))
	shown.Recipients = mapped(stored.To, func(email string) recipientRow {
		switch stored.State.Barred[email] {
		case domain.FaultUnconfirmed:
			return recipientRow{Email: email, Health: requests[email].Chip, Request: requests[email]}
		case domain.FaultUnsubscribed:
			return recipientRow{Email: email, Health: chip{"idle", r.t("health.unsubscribed")}}
		}
		return recipientRow{Email: email, Health: chip{"good", r.t("health.confirmed")}}
	})
	return r.show("destination", "destinations", shown.Row.Name, r.withConnectOffer(shown, stored))
}

func saveDestination(r *request) error {
	f, id := &r.form, r.partID(domain.PartDestination, r.form.Get("type"))
	spec := shopfile.Destination{
		ID: id, Name: f.text("name"), Type: f.Get("type"), Settings: f.settings(r.types.Destinations), QuietDays: f.Values["quiet_days"],
		To: strings.FieldsFunc(f.Get("to"), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }),
	}
	if from, until := f.text("quiet_from"), f.text("quiet_until"); from+until != "" {
		spec.QuietHours = from + "-" + until
	}
	destination, problems := spec.ToDomain(r.types)
	f.addProblems(problems)
	stored := r.Shop.Destination(r.id())
	destination.Disabled = stored != nil && stored.Disabled
	if len(f.Mistakes) == 0 && !f.Has("confirmed") {
		if err := r.raiseDoubts(destination); err != nil {
			return err
		}
	}
	if len(f.Mistakes) > 0 {
		return r.showDestinationForm()
	}
	edited, err := r.use.Editor.SaveDestinationFor(r.ctx, r.editingPart(), destination, f.Values["rules"])
	if err != nil {
		if err := f.take(err, func(shop *domain.Shop) string { return r.use.Editor.DestinationParts().Revision(shop, id) }); err != nil {
			return err
		}
		return r.showDestinationForm()
	}
	switch saved := edited.Shop.Destination(id); {
	case slices.Contains(slices.Collect(maps.Values(saved.State.Barred)), domain.FaultUnconfirmed):
		return r.saved(r.afterDestination(id, edited.Unsent == nil), "confirm_first", edited)
	case stored == nil || !r.use.Channels.SameAddress(*stored, *saved) || r.retyped(destination):
		return r.test(id, "saved")
	}
	return r.done("/destinations/"+id, "saved")
}

// raiseDoubts has the form ask before it saves what may be a slip, such as the same form sent again.
func (r *request) raiseDoubts(destination domain.Destination) error {
	doubts, err := r.use.Editor.DoubtsAbout(r.ctx, r.Shop, destination)
	for _, doubt := range doubts {
		r.form.wrong("confirmed", r.reason(doubt))
	}
	return err
}

// retyped reports whether a secret part of the address was entered, which is worth a test even if it is the same as before.
func (r *request) retyped(d domain.Destination) bool {
	return slices.ContainsFunc(r.types.Destinations.Of(d.Type).Settings, func(s domain.Setting) bool {
		return s.Identity && s.Secret && !d.Settings[s.Key].IsZero()
	})
}

// afterDestination is the next page: the first-run guide goes on, unless the destination needs fixing.
func (r *request) afterDestination(id string, well bool) string {
	if well && !r.SetUp() {
		return "/setup"
	}
	return "/destinations/" + id
}
