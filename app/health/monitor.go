package health

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// patience is how long a wait or a failure that may pass must last before the owner is told.
const patience = 5 * time.Minute

// Store is the log, with the sums that health is judged by.
type Store interface {
	app.Store
	Tallies(ctx context.Context, shopID string, from, to time.Time) ([]domain.Tally, error)
	// ActivePeriods counts the periods of the statistics in which a measure rose. LastActivePeriod is zero if there is none.
	ActivePeriods(ctx context.Context, shopID string, measure domain.Measure, from, to time.Time) (int, error)
	LastActivePeriod(ctx context.Context, shopID string, measure domain.Measure, from time.Time) (time.Time, error)
	MessagesDelivered(ctx context.Context, shopID string, from, to time.Time) (int, error)

	// Undelivered groups all that has not arrived, with the group that changed last at the end.
	Undelivered(ctx context.Context, shopID string) ([]app.DeliveryGroup, error)
	// CountDeliveries counts what is past a mark in some groups.
	CountDeliveries(ctx context.Context, shopID string, groups []app.DeliveryGroup, after domain.Mark) (app.DeliveryCount, error)
	// LastDelivered marks the newest message that has arrived at a destination: its entry, and when it did.
	LastDelivered(ctx context.Context, shopID, destination string) (domain.Mark, error)
	// CountLate counts the messages, from a first entry on, that have arrived since a time after a wait or a failure.
	CountLate(ctx context.Context, shopID, destination string, first domain.EntryID, since time.Time) (app.DeliveryCount, error)

	// LaneTasks returns the tasks whose lane begins with a prefix.
	LaneTasks(ctx context.Context, shopID, prefix string) ([]app.PendingTask, error)
	// WaitingSince is when the oldest message of a queue became free to go, or zero.
	WaitingSince(ctx context.Context, shopID, queue string) (time.Time, error)
	// ShopsWaitingSince lists the shops with a task that became free to run between two times, and has not ended.
	ShopsWaitingSince(ctx context.Context, after, through time.Time) ([]string, error)

	// Refusing reports whether this process's writes fail.
	Refusing() bool
	ShopHealth(ctx context.Context, shopID string) (domain.ShopHealth, error)
	// CurrentChecks has the kinds that were last found in each shop whose next check, in the given queue, is neither due nor called for by an entry.
	CurrentChecks(ctx context.Context, queue string) (map[string][]domain.ConcernKind, error)
}

// Monitor is the one judge of a shop's health. Pages, the API, `doctor`, notices and metrics all show its result.
type Monitor struct {
	Store     Store
	Rules     *rules.Compiler
	Sources   sources.Types
	Channels  deliver.Channels
	Endpoints deliver.Endpoints
}

// Concerns returns all that would keep an order placed now from a place that the rules name, and all that is owed
// and has not arrived, but for what was dismissed. A shop is healthy if there is none.
func (m Monitor) Concerns(ctx context.Context, shop *domain.Shop) ([]domain.Concern, error) {
	a := m.assess(ctx, shop)
	return a.concerns, a.err
}

// assessment is one look at a shop. After a failure its reads give nothing, and err says why.
type assessment struct {
	Monitor
	ctx  context.Context
	view app.View
	shop *domain.Shop
	now  time.Time

	rare        map[domain.EntryType][]domain.Entry
	shared      map[string]domain.Health
	undelivered groups
	quotaUsed   int
	concerns    []domain.Concern
	err         error
	// quietFrom is the earliest that a source which sends nothing more could count as silent, if that is known.
	quietFrom time.Time
}

// begin reads what the parts of an assessment share.
func (m Monitor) begin(ctx context.Context, shop *domain.Shop) *assessment {
	a := &assessment{Monitor: m, ctx: ctx, view: m.Store.View(ctx, shop.ID), shop: shop, now: m.Store.Now()}
	a.rare, a.shared = map[domain.EntryType][]domain.Entry{}, map[string]domain.Health{}
	a.undelivered = read(a.Store.Undelivered(ctx, shop.ID))(a)
	a.quotaUsed = a.countQuotaUsed()
	return a
}

func (m Monitor) assess(ctx context.Context, shop *domain.Shop) *assessment {
	a := m.begin(ctx, shop)
	if a.Store.Refusing() {
		a.add(domain.Concern{Kind: domain.ConcernStoreDown, ShownOnly: true})
	}
	a.assessLimits()
	a.assessRules()
	a.assessSources()
	a.assessDestinations()
	return a
}

// read notes a read's failure, and returns its result.
func read[T any](value T, err error) func(*assessment) T {
	return func(a *assessment) T {
		a.err = cmp.Or(a.err, err)
		return value
	}
}

func (a *assessment) add(concern domain.Concern) {
	concern.Topic = cmp.Or(concern.Topic, concern.Key())
	if mark, dismissed := a.shop.State.Dismissed[concern.Key()]; !dismissed || !concern.Dismissible || concern.Latest.After(mark) {
		a.concerns = append(a.concerns, concern)
	}
}

func (a *assessment) assessRules() {
	set := a.Rules.For(a.shop)
	if len(set.Rules) == 0 {
		a.add(domain.Concern{Kind: domain.ConcernNoRules, ShownOnly: true, Since: a.changed(domain.PartRule, "", "enabled").At})
	}
	if len(set.Rules) > 0 && len(a.shop.Sources) > 0 && !slices.ContainsFunc(set.Rules, func(rule rules.Rule) bool { return len(a.feeders(rule)) > 0 }) {
		a.add(domain.Concern{Kind: domain.ConcernNoMatch, ShownOnly: true, Since: domain.Later(a.changed(domain.PartRule, "").At, a.changed(domain.PartSource, "").At)})
	}
	for _, rule := range set.Rules {
		if rule.Broken() {
			a.add(domain.Concern{Kind: domain.ConcernBrokenRule, About: rule.ID, Detail: domain.Because("concern.rule_problem", rule.Problems[0].Reason)})
		}
	}
}

// feeders lists the sources that can report a rule's events, whether or not they are on.
func (a *assessment) feeders(rule rules.Rule) []domain.Source {
	trigger := domain.Trigger{Events: rule.Trigger.Events}
	return slices.DeleteFunc(slices.Clone(a.shop.Sources), func(source domain.Source) bool { return len(a.Sources.Needs(source, trigger)) == 0 })
}

// recent returns the newest entries of a rare type, newest first.
func (a *assessment) recent(fact domain.Fact) []domain.Entry {
	entries, known := a.rare[fact.Type()]
	if !known {
		entries = read(a.view.Entries(app.EntryFilter{Page: app.Page{Newest: true}, Rare: fact.Type()}))(a)
		a.rare[fact.Type()] = entries
	}
	return entries
}

// latest finds the newest rare fact that matches. Its mark is zero if there is none.
func latest[F domain.Fact](a *assessment, matches func(F, domain.Entry) bool) (found F, mark domain.Mark) {
	for _, entry := range a.recent(found) {
		if fact, ok := entry.Fact.(F); ok && matches(fact, entry) {
			return fact, domain.Mark{Entry: entry.ID, At: entry.At}
		}
	}
	return found, mark
}

// changed finds when a part was last added or removed, or had one of the fields changed. No id or no field stands for any.
func (a *assessment) changed(part domain.Part, id string, fields ...string) domain.Mark {
	_, mark := latest(a, func(fact domain.ShopChanged, _ domain.Entry) bool {
		return slices.ContainsFunc(fact.Changes, func(c domain.Change) bool {
			touched := len(fields) == 0 || c.Action != domain.Changed || slices.ContainsFunc(c.Fields, func(f string) bool { return slices.Contains(fields, f) })
			return c.Part == part && (id == "" || c.ID == id) && touched && !c.IsRename()
		})
	})
	return mark
}
