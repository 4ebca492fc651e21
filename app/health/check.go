package health

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

const (
	// checkInterval is how often a shop is checked when nothing happens.
	checkInterval = time.Hour
	// While there is trouble, the time between checks grows with its age, within these bounds.
	soonestCheck, latestCheck = 20 * time.Second, 10 * time.Minute
	// restFactor keeps the checks of a shop whose every message fails to a small share of the time.
	restFactor = 20
)

// Reporter tells owners of their shops' concerns.
type Reporter struct {
	Monitor  Monitor
	Notifier deliver.Notifier
	Owners   OwnerMailer
}

// check is one run of CheckHealth.
type check struct {
	*assessment
	notifier deliver.Notifier
	change   *app.Change
	next     time.Time
}

// Check compares a shop's concerns with what its owner has been told. It reports each lasting trouble once,
// reminds daily for a week, and says when it is over.
func (r Reporter) Check(ctx context.Context, task app.Task, _ domain.CheckHealth) (*app.Change, error) {
	change := task.Change()
	if task.Shop == nil {
		return change, nil
	}
	stored, err := r.Monitor.Store.ShopHealth(ctx, task.ShopID)
	if err != nil {
		return nil, err
	}
	var health domain.ShopHealth
	// A shop that has left has nobody to tell, and is no trouble of the operator's.
	if !change.Shop.Uninstalled() {
		c := &check{assessment: r.Monitor.assess(ctx, change.Shop), notifier: r.Notifier, change: change, next: change.Now.Add(checkInterval)}
		health = c.run(stored.Reports)
		if c.err != nil {
			return nil, c.err
		}
		health.Onsets = onsets(c.concerns, stored.Onsets, c.now)
		change.Enqueue(CheckTask(c.next))
	}
	if len(change.Entries) > 0 || !reflect.DeepEqual(health, stored) {
		change.Health = &health
	}
	if took := task.Now().Sub(change.Now); took > 0 {
		change.Next.ShutUntil = task.Now().Add(min(restFactor*took, soonestCheck))
	}
	return change, nil
}

func (c *check) run(reports []domain.Report) (health domain.ShopHealth) {
	var topics []string
	troubles := map[string][]domain.Concern{}
	for _, concern := range c.concerns {
		if obstructs(concern) || !concern.ShownOnly {
			c.lookAgain(concern.Since) // no entry that is watched would show its end
		}
		if concern.ShownOnly {
			continue
		}
		if troubles[concern.Topic] == nil {
			topics = append(topics, concern.Topic)
		}
		troubles[concern.Topic] = append(troubles[concern.Topic], concern)
	}
	health.Kinds = KindsOf(c.concerns)
	if !c.quietFrom.IsZero() {
		c.next = domain.Earlier(c.next, c.quietFrom)
	}

	suspected := map[string]time.Time{}
	for _, report := range reports {
		switch concerns := troubles[report.Topic]; {
		case report.Trace == 0:
			suspected[report.Topic] = domain.Earlier(report.FirstAt, c.now)
			continue
		case concerns != nil:
			health.Reports = append(health.Reports, c.follow(report, concerns))
		case !c.end(report):
			health.Reports = append(health.Reports, report)
		}
		delete(troubles, report.Topic)
	}
	for _, topic := range topics {
		if concerns := troubles[topic]; slices.ContainsFunc(concerns, c.lasting) {
			health.Reports = append(health.Reports, c.begin(topic, concerns, cmp.Or(suspected[topic], c.now)))
		}
	}
	return health
}

// begin reports a lasting trouble. One that may pass must be seen twice, since after
// a stop of Notify all that waits looks old, and most of it goes within seconds.
func (c *check) begin(topic string, concerns []domain.Concern, suspected time.Time) domain.Report {
	report := domain.Report{Topic: topic, FirstAt: suspected}
	if due := suspected.Add(soonestCheck); c.now.Before(due) && !slices.ContainsFunc(concerns, func(c domain.Concern) bool { return !c.MayPass }) {
		c.next = domain.Earlier(c.next, due)
		return report
	}
	report.Began = c.now
	for _, concern := range concerns {
		if !concern.Since.IsZero() {
			report.Began = domain.Earlier(report.Began, concern.Since)
		}
	}
	return c.report(report, concerns, false)
}

// lookAgain brings the next check forward for a trouble that began at the given time.
func (c *check) lookAgain(since time.Time) {
	c.next = domain.Earlier(c.next, c.now.Add(min(max(c.now.Sub(since)/10, soonestCheck), latestCheck)))
}

func (c *check) lasting(concern domain.Concern) bool {
	return !concern.MayPass || c.now.Sub(concern.Since) >= patience
}

// follow says more of a trouble that goes on, if that is due.
func (c *check) follow(report domain.Report, concerns []domain.Concern) domain.Report {
	var worse, grown bool
	for _, concern := range concerns {
		i := slices.IndexFunc(report.Concerns, func(told domain.Concern) bool { return told.Key() == concern.Key() })
		// A wait that turns into something which the owner has to mend is news.
		worse = worse || !concern.MayPass && (i < 0 || concern.Kind == domain.ConcernSource && concern.Fault != report.Concerns[i].Fault)
		grown = grown || i >= 0 && concern.Topic == concern.Key() && concern.Latest.After(report.Concerns[i].Latest)
	}
	switch rested := c.now.Sub(report.LastAt); {
	case worse:
		return c.report(report, concerns, false)
	case concerns[0].Kind.IsWarning():
	case rested >= domain.Day && c.now.Sub(report.FirstAt) < week:
		return c.report(report, concerns, true)
	case grown && rested >= week:
		// A loss that nobody dismissed must not silence all later ones.
		return c.report(report, concerns, true)
	}
	return report
}
