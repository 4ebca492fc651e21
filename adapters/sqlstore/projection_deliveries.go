package sqlstore

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"notify/app"
	"notify/domain"
)

type deliveryRow struct {
	entryRow
	Outbound  int64  `db:"parcel"`
	Status    string `db:"status"`
	Hold      string `db:"hold"`
	Fault     string `db:"fault"`
	NextAt    int64  `db:"next_at"`
	Attempts  int    `db:"attempts"`
	UpdatedAt int64  `db:"updated_at"`
}

// uuidBytes is how the projection keeps a delivery's id. What is no UUID gives one that no delivery has.
func uuidBytes(id string) []byte {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return uuid.Nil[:]
	}
	return parsed[:]
}

// Deliveries implements app.View. Being in progress is no fact of the log: it is read from the leases.
func (v *view) Deliveries(filter app.DeliveryFilter) ([]domain.Delivery, error) {
	var err error
	if filter.Page, err = v.bounded(filter.Page); err != nil {
		return nil, err
	}
	leased, err := v.leasedDeliveries()
	if err != nil {
		return nil, err
	}
	if len(filter.Statuses) == 0 {
		return v.deliveriesWith("", filter, leased)
	}
	// The index is by status first, so each is read in order and the pages are merged.
	var all []domain.Delivery
	for _, status := range slices.Compact(slices.Sorted(slices.Values(filter.Statuses))) {
		some, err := v.deliveriesWith(status, filter, leased)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	slices.SortFunc(all, func(a, b domain.Delivery) int { return cmp.Compare(a.Entry, b.Entry) })
	if filter.Newest {
		slices.Reverse(all)
	}
	return all[:min(len(all), filter.Size())], nil
}

func (v *view) deliveriesWith(status domain.DeliveryStatus, filter app.DeliveryFilter, leased []int64) ([]domain.Delivery, error) {
	engine, index := v.store.engine, ""
	var where conditions
	where.add(`e.id = d.entry AND d.`+inGeneration, v.shopID)
	switch status {
	case "":
	case domain.InProgress:
		where.add(`d.status IN ('queued', 'retrying', 'held') AND `+engine.amongInts("d.entry"), engine.ints(leased))
	case domain.Delivered:
		where.add(`d.status = 'delivered'`)
	default:
		index = engine.indexed("deliveries_undelivered")
		where.add(`d.status = ? AND d.status <> 'delivered'`, string(status))
		if !status.Replayable() && len(leased) > 0 {
			where.add(`NOT (`+engine.amongInts("d.entry")+`)`, engine.ints(leased))
		}
	}
	if filter.ID != "" {
		index = engine.indexed("deliveries_by_uuid")
		where.add(`d.uuid = ?`, uuidBytes(filter.ID))
	}
	where.addIf(string(filter.Hold), `d.hold = ?`)
	where.addIf(filter.Destination, `d.destination = ?`)
	where.addIf(filter.Rule, `d.rule = ?`)
	where.addIf(string(filter.Event), `d.event = ?`)
	if !filter.UpdatedAfter.IsZero() {
		where.add(`d.updated_at > ?`, micros(filter.UpdatedAfter))
	}
	tail, args := where.page("d.entry", filter.Page)
	return v.readDeliveries(`deliveries d`+index+` CROSS JOIN log_entries e`+tail, args, leased)
}

func (v *view) leasedDeliveries() (leased []int64, err error) {
	err = v.selectAll(&leased, `SELECT delivery FROM tasks`+v.store.engine.indexed("tasks_leased")+`
		WHERE lease IS NOT NULL AND gate > ? AND gate < ? AND due_at > ? AND delivery IS NOT NULL`,
		v.shopID+"/", v.shopID+"0", micros(v.store.config.Clock()))
	return leased, err
}

func (v *view) readDeliveries(from string, args []any, leased []int64) ([]domain.Delivery, error) {
	var rows []deliveryRow
	err := v.selectAll(&rows, `SELECT `+readColumns+`,
		d.parcel, d.status, d.hold, d.fault, d.next_at, d.attempts, d.updated_at
		FROM `+from, args...)
	deliveries := make([]domain.Delivery, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		deliveries[i], err = rows[i].decode(leased)
	}
	return deliveries, err
}

func (r deliveryRow) decode(leased []int64) (domain.Delivery, error) {
	entry, err := r.entryRow.decode()
	if err != nil {
		return domain.Delivery{}, err
	}
	queued, ok := entry.Fact.(domain.DeliveryQueued)
	if !ok {
		return domain.Delivery{}, fmt.Errorf("entry %d queued no delivery; `notify rebuild` mends the projections", entry.ID)
	}
	progress := domain.Progress{Status: domain.DeliveryStatus(r.Status), Hold: domain.Hold(r.Hold), Fault: domain.Fault(r.Fault), NextAt: fromMicros(r.NextAt)}
	if slices.Contains(leased, r.ID) && progress.Status != domain.Delivered && !progress.Status.Replayable() {
		progress = domain.Progress{Status: domain.InProgress}
	}
	return domain.Delivery{
		DeliverySpec: queued.DeliverySpec, Progress: progress, Shop: entry.Shop,
		Entry: entry.ID, Outbound: domain.EntryID(r.Outbound), Trace: entry.TraceID(), Subject: entry.Subject,
		Attempts: r.Attempts, CreatedAt: entry.At, UpdatedAt: fromMicros(r.UpdatedAt),
	}, nil
}
