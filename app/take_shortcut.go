package app

import "notify/domain"

// shortcutSteps is what all rules together may spend on an event while other shops' webhooks wait: a few
// milliseconds at the worst, and enough for ordinary rules on an order of some dozens of items.
const shortcutSteps = 10_000

// Shortcut does a task's work while its webhook is routed, so that the task need never be queued.
// It stands only if the task would have been alone in its lane and have found the same state of its order.
type Shortcut struct {
	Task domain.Task
	// Try gives nil if the work is better left to the task.
	Try func(known *domain.OrderState) *Effect
}

// Effect is work that is ready to be recorded.
type Effect struct {
	// Entries is about how many it appends.
	Entries  int
	OnceKeys []string
	// Record takes the place of the routing's Apply.
	Record func(Tx) error
}

// shortcut is for a webhook that carries the detail of its one entity, and so needs no network.
func (h *Hub) shortcut(view View, read reading) *Shortcut {
	arrival, _ := arrivalIn(read.entry)
	if len(read.signals) != 1 || arrival.RepeatOf != 0 {
		return nil
	}
	job, wanted := h.processJob(read, 0)
	signal := job.Signal
	if !wanted || !job.Carried || signal.Fetch || signal.Delay > 0 || signal.Erase != "" || signal.InstallStatus != "" {
		return nil
	}
	// The shortcut is checked against the order that has the bare id, and leaves the shop as it is.
	if signal.Instance != "" || identifierFor(view, read.shop, *read.source, "").prefix != "" {
		return nil
	}
	return &Shortcut{Task: h.processTask(*read.source, job), Try: func(known *domain.OrderState) *Effect {
		effort := &domain.Effort{Steps: shortcutSteps}
		carried := fetched{source: *read.source, entity: signal.Entity, detail: signal.Detail}
		seen, err := h.interpret(knowing{view, signal.OrderID(), known}, read.shop, job, carried, effort)
		if err != nil || effort.Exhausted() || seen.entity.Key != "" {
			return nil
		}
		return &Effect{Entries: seen.entries(read.shop), OnceKeys: seen.onceKeys(), Record: h.unlessChanged(read, func(tx Tx) error {
			tx.Tag(read.entry.ID, read.buyers)
			return h.record(tx, read.shop.ID, seen)
		})}
	}}
}

// knowing is a view that has one order's state at hand.
type knowing struct {
	View
	order string
	state *domain.OrderState
}

func (v knowing) Order(source, id string) (domain.KnownOrder, error) {
	if id == v.order {
		return domain.KnownOrder{State: v.state, Heard: v.state != nil}, nil
	}
	return v.View.Order(source, id)
}

func (o observation) entries(shop *domain.Shop) int {
	entries := 1 + len(o.events)
	for _, event := range o.events {
		for _, made := range event.decisions {
			for _, id := range made.rule.To {
				if destination := shop.Destination(id); destination != nil && made.verdict.Result.Sends() {
					entries += max(len(destination.To), 1)
				}
			}
		}
	}
	return entries
}
