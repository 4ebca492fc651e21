package app

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"notify/domain"
)

// Prove answers a challenge in a way that only a Notify with this store can.
func (h *Hub) Prove(challenge string) string { return h.store.Fingerprint("probe", challenge) }

// DiagnoseShops checks every source and destination, and changes no registration.
func (h *Hub) DiagnoseShops(ctx context.Context) ([]domain.Finding, error) {
	const shopsAtOnce = 8
	ids, err := h.store.ShopIDs(ctx, false)
	findings := make([][]domain.Finding, len(ids))
	places := make(chan struct{}, shopsAtOnce)
	var running sync.WaitGroup
	for i, id := range ids {
		places <- struct{}{}
		running.Go(func() {
			defer func() { <-places }()
			findings[i] = h.diagnoseShop(ctx, id)
		})
	}
	running.Wait()
	return slices.Concat(findings...), err
}

func (h *Hub) diagnoseShop(ctx context.Context, id string) []domain.Finding {
	shop, err := h.Shop(ctx, id)
	if err != nil {
		return []domain.Finding{{Check: "shop", About: id, Found: err.Error(), Fix: "Restore a backup in which it can be read."}}
	}
	var findings []domain.Finding
	for _, source := range shop.Sources {
		finding := domain.Finding{Check: "source", About: id + "/" + source.ID}
		if finding.Found, finding.Fix, err = h.diagnoseSource(ctx, shop, source); err != nil {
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
	for _, rule := range h.compile(shop).rules {
		if rule.broken() {
			findings = append(findings, domain.Finding{
				Check: "rule", About: id + "/" + rule.ID, Found: "It is no longer valid, and sends built-in messages whatever its condition.",
				Fix: fmt.Sprintf("Correct it and save it again (%s: %s).", rule.problems[0].Path, rule.problems[0].Message),
			})
		}
	}
	return findings
}

func (h *Hub) diagnoseSource(ctx context.Context, shop *domain.Shop, source domain.Source) (found, fix string, err error) {
	switch {
	case source.Disabled:
		return "It is switched off.", "", nil
	case source.State.InstallStatus == domain.Uninstalled:
		return "The add-on is uninstalled.", "", nil
	}
	found = "It has no API to ask. It must send to " + h.WebhookURL(shop.ID, source.ID) + "."
	if remote, ok := h.remote(source); ok {
		calls, cancel := context.WithTimeout(ctx, taskTimeout)
		defer cancel()
		problem, err := problemIn(remote.Inspect(calls, h.connection(shop.ID, source), h.plan(shop, source)))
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
	fault, err := h.lastingRefusal(h.store.View(ctx, shop.ID), source.ID)
	if fault != "" {
		return "Its latest requests were all refused.", fault.Reason(), err
	}
	return found, "", err
}

// lastingRefusal says why a source's requests were refused in the last day, unless one was accepted since that began.
func (h *Hub) lastingRefusal(view View, sourceID string) (domain.Fault, error) {
	var refused domain.WebhooksRefused
	filter := EntryFilter{Page: Page{Since: h.now().Add(-domain.Day), Newest: true}, Types: typesOf(domain.WebhooksRefused{}, domain.WebhookReceived{})}
	for entry, err := range entries(view, filter) {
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

// ShopsSendingTo lists the shops that have a working destination of a type. One that cannot be read has none.
func (h *Hub) ShopsSendingTo(ctx context.Context, destinationType string) ([]string, error) {
	ids, err := h.store.ShopIDs(ctx, false)
	return slices.DeleteFunc(ids, func(id string) bool {
		shop, err := h.Shop(ctx, id)
		return err != nil || !slices.ContainsFunc(shop.Destinations, func(d domain.Destination) bool { return d.Type == destinationType && !d.Disabled })
	}), err
}
