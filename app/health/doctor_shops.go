package health

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// CheckShops checks every source and destination, and changes no registration.
func (d Doctor) CheckShops(ctx context.Context) []domain.Finding {
	const shopsAtOnce = 8
	ids, err := d.Store.ShopIDs(ctx, false)
	if err != nil {
		return []domain.Finding{{Check: "shop", Found: err.Error(), Fix: FixDatabase}}
	}
	findings := make([][]domain.Finding, len(ids))
	places := make(chan struct{}, shopsAtOnce)
	var running sync.WaitGroup
	for i, id := range ids {
		places <- struct{}{}
		running.Go(func() {
			defer func() { <-places }()
			findings[i] = d.checkShop(ctx, id)
		})
	}
	running.Wait()
	return slices.Concat(findings...)
}

func (d Doctor) checkShop(ctx context.Context, id string) []domain.Finding {
	shop, err := d.Store.View(ctx, id).Shop()
	if err != nil {
		return []domain.Finding{{Check: "shop", About: id, Found: err.Error(), Fix: "Restore a backup in which it can be read."}}
	}
	var findings []domain.Finding
	for _, source := range shop.Sources {
		finding := domain.Finding{Check: "source", About: id + "/" + source.ID}
		if finding.Found, finding.Fix, err = d.checkSource(ctx, shop, source); err != nil {
			finding.Found, finding.Fix = "It could not be checked: "+err.Error(), "Mend that and run `notify doctor` again."
		}
		findings = append(findings, finding)
	}
	for _, destination := range shop.Destinations {
		if fault := destination.State.Paused; fault != "" && !destination.Disabled {
			findings = append(findings, domain.Finding{
				Check: "destination", About: id + "/" + destination.ID, Found: "It is paused, and its messages are held.",
				Fix: fmt.Sprintf("%s If its URL stays the same, run `notify resume --shop %s %s`.", fault.Reason(), id, destination.ID),
			})
		}
	}
	for _, rule := range d.Rules.Compile(shop).Rules {
		if rule.Broken() {
			findings = append(findings, domain.Finding{
				Check: "rule", About: id + "/" + rule.ID, Found: "It is no longer valid, and sends built-in messages whatever its condition.",
				Fix: fmt.Sprintf("Correct it and save it again (%s: %s).", rule.Problems[0].Path, rule.Problems[0].Reason.String()),
			})
		}
	}
	return findings
}

func (d Doctor) checkSource(ctx context.Context, shop *domain.Shop, source domain.Source) (found, fix string, err error) {
	switch {
	case source.Disabled:
		return "It is switched off.", "", nil
	case source.State.InstallStatus == domain.Uninstalled:
		return "The add-on is uninstalled.", "", nil
	}
	found = "It has no API to ask. It must send to " + sources.WebhookURL(d.Checker.PublicURL, shop.ID, source.ID) + "."
	if d.Checker.Types.HasAPI(source) {
		problem, err := d.Checker.Inspect(ctx, shop, source)
		switch behind := source.State.CatchUpProblem; {
		case err != nil:
			return "", "", err
		case problem != nil:
			return "Its credentials or registrations are not in order.", problem.Error(), nil
		case behind != nil:
			return "It cannot catch up on missed webhooks.", behind.Error(), nil
		}
		found = "Its credentials work, and its webhooks are registered."
	}
	fault, err := d.lastingRefusal(d.Store.View(ctx, shop.ID), source.ID)
	if fault != "" {
		return "Its latest requests were all refused.", fault.Reason().String(), err
	}
	return found, "", err
}

// lastingRefusal says why a source's requests were refused in the last day, unless one was accepted since that began.
func (d Doctor) lastingRefusal(view app.View, sourceID string) (domain.Fault, error) {
	var refused domain.WebhooksRefused
	filter := app.EntryFilter{Page: app.Page{Since: d.Store.Now().Add(-domain.Day), Newest: true},
		Types: domain.TypesOf(domain.WebhooksRefused{}, domain.WebhookReceived{})}
	for entry, err := range app.Entries(view, filter) {
		if err != nil {
			return "", err
		}
		switch fact := entry.Fact.(type) {
		case domain.WebhooksRefused:
			if fact.Source == sourceID && refused.Fault == "" {
				refused = fact
			}
		case domain.WebhookReceived:
			if fact.Source != sourceID {
				continue
			}
			if entry.At.Before(refused.Since) {
				return refused.Fault, nil
			}
			return "", nil
		}
	}
	return refused.Fault, nil
}
