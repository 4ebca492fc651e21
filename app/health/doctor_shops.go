package health

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// CheckShops checks every source and destination of one shop or, for an empty id, of all. It changes no registration.
func (d Doctor) CheckShops(ctx context.Context, shopID string) []domain.Finding {
	const shopsAtOnce = 8
	ids, err := d.Store.ShopIDs(ctx, false)
	if err != nil {
		return []domain.Finding{{Check: "shop", Found: err.Error(), Fix: FixDatabase}}
	}
	if shopID != "" {
		if !slices.Contains(ids, shopID) {
			return []domain.Finding{{Check: "shop", About: shopID, Found: app.NoSuchShop(shopID, ids).Error(), Fix: "Take its id from `notify shops`."}}
		}
		ids = []string{shopID}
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
	var concerns []domain.Concern
	if err == nil {
		concerns, err = d.Monitor.Concerns(ctx, shop)
	}
	switch {
	case err != nil:
		return []domain.Finding{{Check: "shop", About: id, Found: err.Error(), Fix: "Restore a backup in which it can be read."}}
	case shop.Uninstalled():
		return []domain.Finding{{Check: "shop", About: id, Found: "The add-on is uninstalled."}}
	}
	findings := d.checkHome(ctx, shop)
	for _, source := range shop.Sources {
		finding := domain.Finding{Check: "source", About: id + "/" + source.ID}
		if finding.Found, finding.Fix, err = d.checkSource(ctx, shop, source); err != nil {
			finding.Found, finding.Fix = "It could not be checked: "+err.Error(), "Mend that and run `notify doctor` again."
		}
		// A source with a concern gets a line of its own only for what its API adds.
		if !slices.ContainsFunc(concerns, func(c domain.Concern) bool {
			return c.Kind.Part() == domain.PartSource && c.About == source.ID && strings.HasPrefix(c.Advice().String(), finding.Fix)
		}) {
			findings = append(findings, finding)
		}
	}
	for _, concern := range concerns {
		findings = append(findings, findingOf(id, concern))
	}
	return findings
}

// checkHome leaves it to the operator to stop such a shop, since its owners may well be the e-shop's.
func (d Doctor) checkHome(ctx context.Context, shop *domain.Shop) []domain.Finding {
	finding := domain.Finding{Check: "shop", About: shop.ID}
	switch misplaced, err := (sources.Homes{Store: d.Store}).Misplaced(ctx, d.Marketplace, shop); {
	case err != nil:
		finding.Found, finding.Fix = err.Error(), FixDatabase
	case misplaced:
		finding.Found = "It existed before its e-shop installed the add-on, so its owners and destinations may be a stranger's."
		finding.Fix = "If they are, run `notify shops suspend " + shop.ID + "`. Have the e-shop install the add-on again, which gives it a shop of its own."
	default:
		return nil
	}
	return []domain.Finding{finding}
}

// findingOf adds the operator's command to what the owner is shown.
func findingOf(shopID string, concern domain.Concern) domain.Finding {
	finding := domain.Finding{
		Check: string(concern.Kind.Part()), About: strings.TrimSuffix(shopID+"/"+concern.About, "/"),
		Found: concern.Title().String() + ".", Fix: concern.Advice().String(), Since: concern.Since.UTC(),
	}
	if concern.Orders > 0 {
		finding.Found += fmt.Sprintf(" Orders affected: %d.", concern.Orders)
	}
	switch concern.Kind {
	case domain.ConcernPaused:
		finding.Fix += fmt.Sprintf(" If its URL stays the same, run `notify resume --shop %s %s`.", shopID, concern.About)
	case domain.ConcernDeadLetters:
		finding.Fix += fmt.Sprintf(" To send these dead letters again, run `notify replay --shop %s --destination %s`.", shopID, concern.About)
	case domain.ConcernUnreadable:
		finding.Fix += " After an upgrade, `notify reprocess` may read them."
	}
	if concern.Dismissible {
		finding.Fix += fmt.Sprintf(" To dismiss it, run `notify dismiss --shop %s %s`.", shopID, strings.TrimSpace(string(concern.Kind)+" "+concern.About))
	}
	return finding
}

// checkSource asks a source's API, which may know more than the last check found.
func (d Doctor) checkSource(ctx context.Context, shop *domain.Shop, source domain.Source) (found, fix string, err error) {
	switch {
	case source.Disabled:
		return "It is switched off.", "", nil
	case source.State.InstallStatus == domain.Uninstalled:
		return "The add-on is uninstalled.", "", nil
	case !d.Checker.Types.HasAPI(source):
		return "It has no API to ask. It must send to " + sources.WebhookURL(d.Checker.PublicURL, shop.ID, source.ID) + ".", "", nil
	}
	problem, err := d.Checker.Inspect(ctx, shop, source)
	if problem != nil {
		return "Its credentials or registrations are not in order.", problem.Error(), nil
	}
	return "Its credentials work, and its webhooks are registered.", "", err
}
