package health

import (
	"context"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// Reporter notifies owners of what could not be delivered.
type Reporter struct {
	Store    app.Store
	Notifier deliver.Notifier
}

// ReportDeadLetters counts those since the last report, at most hourly.
func (r Reporter) ReportDeadLetters(ctx context.Context, task app.Task, _ domain.ReportDeadLetters) (*app.Change, error) {
	change := task.Change()
	since := change.Shop.State.DeadLettersReported
	if since.After(change.Now) {
		since = change.Now.Add(-deliver.ReportInterval) // the clock was ahead at the last report
	}
	if change.Now.Before(since.Add(deliver.ReportInterval)) {
		deliver.ReportDeadLetters(change)
		return change, nil
	}
	// An empty commit gives a time up to which every dead letter is on disk, so that none falls between two reports.
	counted, err := r.Store.Commit(ctx, &app.Change{ShopID: task.ShopID})
	if err != nil {
		return nil, err
	}
	notice, failing := domain.Notice{Kind: domain.NoticeDeadLetters}, map[string]bool{}
	for delivery, err := range app.Deliveries(task.View, app.DeliveryFilter{Statuses: []domain.DeliveryStatus{domain.DeadLetter}, UpdatedAfter: since}) {
		if err != nil {
			return nil, err
		}
		// A notice about a failed notice would never end.
		if delivery.Notice == "" && !delivery.UpdatedAt.After(counted.At) {
			notice.Count++
			notice.About, notice.Fault, failing[delivery.Destination] = delivery.Destination, delivery.Fault, true
		}
	}
	if notice.Count == 0 {
		return change, nil
	}
	change.EditShop().State.DeadLettersReported = counted.At
	return change, r.Notifier.Notify(task.View, change, notice, deliver.Audience{Except: failing})
}
