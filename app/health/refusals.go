package health

import (
	"cmp"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// refusals counts the requests that the source's present settings have refused since they last accepted one.
// Anybody can send a forgery, so earlier ones mean nothing.
func (a *assessment) refusals(source domain.Source) domain.Concern {
	concern := domain.Concern{Kind: domain.ConcernRefused, About: source.ID, Dismissible: true}
	var accepted *domain.Mark
	for _, entry := range a.recent(domain.WebhooksRefused{}) {
		refused, _ := entry.Fact.(domain.WebhooksRefused)
		if refused.Source != source.ID || refused.Fault == domain.FaultNotStored || a.corrected(source, refused) {
			continue
		}
		if accepted == nil {
			accepted = new(a.lastAccepted(source, concern.Key()))
		}
		// The count is logged a little after the requests, so the order of entries only breaks a tie.
		if until := cmp.Or(refused.Until, refused.Since); until.Before(accepted.At) || until.Equal(accepted.At) && entry.ID <= accepted.Entry {
			break
		}
		if concern.Count == 0 {
			concern.Fault, concern.Latest = refused.Fault, domain.Mark{Entry: entry.ID, At: cmp.Or(refused.Until, refused.Since)}
			if refused.Origin != "" {
				concern.Detail = domain.Because("concern.origin", refused.Origin, a.Sources.PinnedOrigin(source))
			}
		}
		concern.Count, concern.Since = concern.Count+refused.Count, domain.Later(refused.Since, accepted.At)
	}
	if concern.Count == 0 {
		return domain.Concern{}
	}
	if a.Sources.MakesOwnSecret(source) {
		// Its owner has no secret to correct. The next check tells forgeries from a lost key, and renews that.
		concern.Fault, concern.Detail, concern.ShownOnly = "", domain.Because("concern.key_checked"), true
		return concern
	}
	// A stranger's forgeries between real orders must not bring a notice each.
	_, cleared := latest(a, func(fact domain.ConcernCleared, _ domain.Entry) bool { return fact.Concerns[0].Key() == concern.Key() })
	persistent := concern.Count >= 3 && concern.Latest.At.Sub(concern.Since) >= time.Hour
	concern.ShownOnly = !persistent && a.now.Sub(cleared.At) < domain.Day && cleared.At.Sub(a.changed(domain.PartSource, source.ID).At) > patience
	return concern
}

// corrected reports whether the setting that refused some requests has been changed since.
func (a *assessment) corrected(source domain.Source, refused domain.WebhooksRefused) bool {
	if refused.Version == source.State.Version {
		return false
	}
	changed := a.settingChanged(source, func(setting domain.Setting) bool {
		return setting.Origin && refused.Fault == domain.FaultWrongOrigin || setting.Secret && refused.Fault == domain.FaultWrongSignature
	})
	return !changed.At.Before(refused.Since)
}

func (a *assessment) settingChanged(source domain.Source, which func(domain.Setting) bool) domain.Mark {
	fields := []string{"type"}
	if adapter, known := a.Sources[source.Type]; known {
		fields = append(fields, settingKeys(adapter.Describe(), which)...)
	}
	return a.changed(domain.PartSource, source.ID, fields...)
}

// assessNotStored counts the genuine webhooks that Notify itself turned away, and that have not come again.
func (a *assessment) assessNotStored(source domain.Source) {
	if a.Sources.HasAPI(source) {
		return // it is caught up with
	}
	concern := domain.Concern{Kind: domain.ConcernNotStored, About: source.ID, MayPass: true, Dismissible: true}
	missing := map[string]bool{}
	for _, entry := range a.recent(domain.WebhooksRefused{}) {
		refused, _ := entry.Fact.(domain.WebhooksRefused)
		if refused.Source != source.ID || refused.Fault != domain.FaultNotStored || entry.ID <= a.shop.State.Dismissed[concern.Key()].Entry {
			continue
		}
		before := concern.Count
		concern.Count += refused.Unlisted
		for _, key := range refused.Keys {
			if !missing[key] && read(a.view.FirstWebhook(key))(a) == 0 {
				missing[key] = true
				concern.Count++
			}
		}
		if concern.Count > before {
			concern.Since, concern.Latest.Entry = refused.Since, max(concern.Latest.Entry, entry.ID)
		}
	}
	if concern.Count > 0 {
		a.add(concern)
	}
}

// lastAccepted is the latest sign that a source's refusals were harmless: a webhook, a check or a dismissal.
func (a *assessment) lastAccepted(source domain.Source, key string) domain.Mark {
	mark := a.shop.State.Dismissed[key]
	if webhook := a.lastWebhook(source); webhook.At.After(mark.At) || webhook.At.Equal(mark.At) && webhook.ID > mark.Entry {
		mark = domain.Mark{Entry: webhook.ID, At: webhook.At}
	}
	for _, task := range read(a.Store.LaneTasks(a.ctx, a.shop.ID, sources.UpkeepLane(source.ID)))(a) {
		if check, ok := task.Command.(domain.CheckSource); ok && check.Source == source.ID {
			mark.At = domain.Later(mark.At, check.Previous)
		}
	}
	return mark
}

// lastWebhook lets the statistics say where in the log to look.
func (a *assessment) lastWebhook(source domain.Source) domain.Entry {
	period := read(a.Store.LastActivePeriod(a.ctx, a.shop.ID, domain.MeasureWebhooks(source.ID), time.Time{}))(a)
	if period.IsZero() {
		return domain.Entry{}
	}
	page := app.Page{Newest: true, Limit: 5} // as a rule it is the first
	if end := period.Add(domain.StatisticsPeriod); end.Before(a.now) {
		page.Until = end
	}
	for entry, err := range app.Entries(a.view, app.EntryFilter{Page: page, Types: domain.TypesOf(domain.WebhookReceived{})}) {
		a.err = cmp.Or(a.err, err)
		if err != nil || entry.Arrival().Source == source.ID {
			return entry
		}
	}
	return domain.Entry{}
}

// oldSecret finds a new secret that the shop does not use, as a mistyped one. It stays when the old one lapses, since orders are then refused.
func (a *assessment) oldSecret(source domain.Source) domain.Concern {
	replaced := a.settingChanged(source, func(setting domain.Setting) bool { return setting.Signs })
	webhook := a.lastWebhook(source)
	if webhook.ID < replaced.Entry || !webhook.Arrival().OldSecret {
		return domain.Concern{}
	}
	concern := domain.Concern{Kind: domain.ConcernOldSecret, Since: replaced.At, Latest: domain.Mark{Entry: webhook.ID, At: webhook.At}, Dismissible: true}
	if concern.MayPass = a.now.Before(source.State.Retired.Until); !concern.MayPass {
		concern.Detail = domain.Because("concern.old_secret_lapsed")
	}
	return concern
}
