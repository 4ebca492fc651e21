package process

import (
	"fmt"

	"notify/app"
	"notify/domain"
)

// Task is the task that processes a signal, in the lane of its order or else of its entity.
func (p Processor) Task(shop *domain.Shop, source domain.Source, cmd domain.ProcessSignal) domain.Task {
	queue, entity := app.LocalQueue, cmd.Signal.Entity
	if cmd.Signal.Fetch || p.Fetcher.needsCount(shop, source, cmd.Signal.Detail) {
		queue = p.Sources.Queue(source)
	}
	if order := cmd.Signal.OrderID(); order != "" {
		entity = domain.Entity{Kind: domain.KindOrder, ID: order}
	}
	return domain.Task{
		Command: cmd, Queue: queue, Lane: app.EntityLane(source.ID, entity),
		Due: cmd.Arrived.Add(cmd.Signal.Delay), Priority: priorityOf(cmd), Twin: twinOf(cmd),
	}
}

// twinOf is the same for a mass event's part and for the single webhook about the same change.
func twinOf(cmd domain.ProcessSignal) string {
	if !cmd.Signal.Fetch || cmd.Recovered && !cmd.Signal.Bulk {
		return ""
	}
	return app.EntityLane(cmd.Source, cmd.Signal.Entity) + fmt.Sprint(cmd.Signal.Events)
}

func priorityOf(cmd domain.ProcessSignal) domain.Priority {
	switch {
	case cmd.Signal.Bulk || cmd.Recovered:
		return domain.Bulk
	case cmd.Signal.Fetch && cmd.Signal.States(domain.OrderCreated):
		return domain.Urgent // so that a flood of single webhooks about products cannot delay a new order
	}
	return domain.Live
}

// Subject is what the log files a signal under.
func Subject(signal domain.Signal, detail *domain.Detail) string {
	event := domain.Event{Entity: signal.Entity}
	if detail != nil {
		event.Detail = *detail
	}
	return event.Subject()
}
