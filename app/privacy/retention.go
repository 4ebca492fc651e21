package privacy

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

const retentionSweep = time.Hour

// PayloadNeeds finds the payloads that unfinished work will read, although they are from before expired.
type PayloadNeeds interface {
	Payloads(view app.View, shop *domain.Shop, now, expired time.Time) (map[domain.EntryID]bool, error)
}

func retentionTask(cmd domain.Erase, due time.Time) domain.Task {
	cmd.Scope = domain.EraseByAge
	return domain.Task{Command: cmd, Queue: app.TimerQueue, Lane: "retention", Key: "retention", Due: due}
}

// ScheduleRetention starts the sweeps of a shop that has a retention period, its own or the operator's.
func (e Eraser) ScheduleRetention(change *app.Change) {
	if cmp.Or(change.Shop.Retention, e.Retention) > 0 {
		change.Enqueue(retentionTask(domain.Erase{}, change.Now))
	}
}

// eraseByAge erases the next stretch of what is past the retention period. What unfinished
// work needs is noted in the command, and erased by the first sweep after that work has ended.
func (e Eraser) eraseByAge(ctx context.Context, task app.Task, cmd domain.Erase) (*app.Change, error) {
	// Finding what is needed reads the shop's whole queue, so it is done for several transactions at once.
	const stretch = 25 * eraseChunk
	retention := cmp.Or(task.Shop.Retention, e.Retention)
	if retention == 0 {
		return task.Change(), nil
	}
	expired := task.Now().Add(-retention)
	old, read := slices.Clone(cmd.Kept), 0
	for entry, err := range app.Entries(task.View, app.EntryFilter{Page: app.Page{After: cmd.After, Until: expired}}) {
		if err != nil {
			return nil, err
		}
		if _, configuration := entry.Fact.(domain.RuleChanged); !configuration {
			old = append(old, entry.ID)
		}
		cmd.After, read = entry.ID, read+1
		if read == stretch {
			break
		}
	}
	if len(old) > 0 {
		needed, err := e.Needs.Payloads(task.View, task.Shop, task.Now(), expired)
		if err != nil {
			return nil, err
		}
		cmd.Kept = slices.DeleteFunc(slices.Clone(old), func(id domain.EntryID) bool { return !needed[id] })
		if err := e.eraseExpired(ctx, task.ShopID, slices.DeleteFunc(old, func(id domain.EntryID) bool { return needed[id] })); err != nil {
			return nil, err
		}
	}
	change := task.Change()
	if read == stretch {
		return change.Again(cmd, change.Now), nil
	}
	change.Enqueue(retentionTask(cmd, change.Now.Add(retentionSweep)))
	return change, nil
}

func (e Eraser) eraseExpired(ctx context.Context, shopID string, entries []domain.EntryID) error {
	doomed, err := e.Store.Unerased(ctx, entries)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(doomed, eraseChunk) {
		change := &app.Change{ShopID: shopID, Erase: chunk}
		if err := keepAmounts(e.Store.View(ctx, shopID), change); err != nil {
			return err
		}
		change.Log(0, domain.DataErased{Scope: domain.EraseByAge, Payloads: len(chunk)})
		if _, err := e.Store.Commit(ctx, change); err != nil {
			return err
		}
	}
	return nil
}

// keepAmounts logs the amounts that only the payloads which a change erases hold.
func keepAmounts(view app.View, change *app.Change) error {
	details := app.EntryFilter{
		Page:  app.Page{After: slices.Min(change.Erase) - 1, Before: slices.Max(change.Erase) + 1},
		Types: domain.TypesOf(domain.DetailFetched{}, domain.DetailRead{}),
	}
	for entry, err := range app.Entries(view, details) {
		if err != nil {
			return err
		}
		if entry.Snapshot().Amount != nil || !slices.Contains(change.Erase, entry.ID) {
			continue
		}
		detail, err := app.StoredDetail(view, entry.ID)
		if err != nil {
			continue // a payload that cannot be read must still be erased
		}
		if detail != nil && detail.Amount() != nil {
			kept := domain.AmountKept{Detail: entry.ID, Amount: *detail.Amount()}
			change.Append(domain.Entry{Trace: entry.TraceID(), Subject: entry.Subject, Fact: kept}, nil)
		}
	}
	return nil
}
