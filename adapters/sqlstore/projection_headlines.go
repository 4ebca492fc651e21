package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"notify/app"
	"notify/domain"
)

const insertDigestMember = `INSERT INTO digest_members (generation, raised, rule, headline) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`

// headlineOf returns the entry that a delivery is listed under. A digest's delivery names the event of its first member.
func (b *batch) headlineOf(generation int64, queued domain.EntryID, spec domain.DeliverySpec) int64 {
	headline := int64(cmp.Or(spec.Raised, queued))
	if !spec.IsDigest() {
		return headline
	}
	err := b.get(&headline, `SELECT headline FROM digest_members WHERE generation = ? AND raised = ? AND rule = ?`,
		generation, int64(spec.Raised), spec.Rule().Rule)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		b.fail(err)
	}
	return headline
}

// DeliveriesUnder implements query.Store.
func (s *Store) DeliveriesUnder(ctx context.Context, shopID string, headline domain.EntryID) ([]domain.Delivery, error) {
	v := s.view(ctx, shopID)
	leased, err := v.leasedDeliveries()
	if err != nil {
		return nil, err
	}
	found, err := v.readDeliveries(`deliveries d`+s.engine.indexed("deliveries_by_headline")+` CROSS JOIN log_entries e
		WHERE e.id = d.entry AND d.`+inGeneration+` AND d.headline = ? AND d.headline <> 0`, []any{v.shopID, int64(headline)}, leased)
	// Asked for this order, PostgreSQL might walk the primary key.
	slices.SortFunc(found, func(a, b domain.Delivery) int { return cmp.Compare(a.Entry, b.Entry) })
	return found, err
}

// DigestsOf implements query.Store.
func (s *Store) DigestsOf(ctx context.Context, shopID string, raised domain.EntryID) (digests []app.DigestMembership, err error) {
	err = s.pool(ctx).selectAll(&digests, `SELECT rule, headline FROM digest_members WHERE `+inGeneration+` AND raised = ? ORDER BY rule`,
		storable(shopID), int64(raised))
	return digests, err
}

// MessageHeadlines implements query.Store.
func (s *Store) MessageHeadlines(ctx context.Context, shopID string, filter app.DeliveryFilter) ([]domain.EntryID, error) {
	v, statuses := s.view(ctx, shopID), filter.Statuses
	if len(statuses) == 0 {
		statuses = []domain.DeliveryStatus{""}
	}
	var all []domain.EntryID
	for _, status := range statuses {
		own, err := v.headlinesWith(status, filter)
		if err != nil {
			return nil, err
		}
		members, err := v.digestMembersWith(status, filter)
		if err != nil {
			return nil, err
		}
		all = slices.Concat(all, own, members)
	}
	return all, nil
}

func (v *view) headlinesWith(status domain.DeliveryStatus, filter app.DeliveryFilter) (headlines []domain.EntryID, err error) {
	engine, index := v.store.engine, ""
	var where conditions
	where.add(`d.`+inGeneration, v.shopID)
	switch status {
	case "", domain.Delivered:
		index = engine.indexed("deliveries_by_headline")
		where.add(`d.headline <> 0`)
		where.addIf(string(status), `d.status = ?`)
	case domain.Queued:
		index = engine.indexed("deliveries_undelivered")
		where.add(`d.status = 'queued' AND d.status <> 'delivered'`)
	case domain.InProgress:
		leased, err := v.leasedDeliveries()
		if err != nil {
			return nil, err
		}
		where.add(engine.amongInts("d.entry"), engine.ints(leased))
	default:
		index = engine.indexed("deliveries_troubled")
		where.add(`d.status = ? AND d.status <> 'delivered' AND d.status <> 'queued'`, string(status))
	}
	where.addIf(filter.Destination, `d.destination = ?`)
	where.addIf(string(filter.Event), `d.event = ?`)
	tail, args := where.page("d.headline", filter.Page)
	err = v.selectAll(&headlines, `SELECT DISTINCT d.headline FROM deliveries d`+index+tail, args...)
	return headlines, err
}

// digestMembersWith starts from the members where most digests would match, and otherwise from the few digests that do.
func (v *view) digestMembersWith(status domain.DeliveryStatus, filter app.DeliveryFilter) (raised []domain.EntryID, err error) {
	engine := v.store.engine
	var where conditions
	where.add(`m.`+inGeneration+` AND d.generation = m.generation AND d.headline = m.headline`, v.shopID)
	from := `digest_members m CROSS JOIN deliveries d` + engine.indexed("deliveries_by_headline")
	if status == "" || status == domain.Delivered {
		where.add(`d.headline <> 0`)
	} else {
		from = `deliveries d` + engine.indexed("deliveries_of_digests") + ` CROSS JOIN digest_members m` + engine.indexed("digest_members_by_headline")
		where.add(`d.digest = 1 AND m.headline <> 0 AND d.`+inGeneration, v.shopID)
	}
	if status == domain.InProgress {
		where.add(`d.status IN ('queued', 'retrying', 'held')`)
	} else {
		where.addIf(string(status), `d.status = ?`)
	}
	where.addIf(filter.Destination, `d.destination = ?`)
	tail, args := where.page("m.raised", filter.Page)
	err = v.selectAll(&raised, `SELECT DISTINCT m.raised FROM `+from+tail, args...)
	return raised, err
}
