package domain

import (
	"fmt"
	"time"
)

// MaxMessagesPerEvent is the most that a shop's rules may make of one event, each recipient counted.
const MaxMessagesPerEvent = 2000

// DeliveriesPlanned stands for more messages than one transaction should queue. Its payload is the Plan.
type DeliveriesPlanned struct {
	Count  int    `json:"count"`
	Thread string `json:"thread,omitempty"`
	// Fault is set on a second entry, if the rest of the plan had to be given up.
	Fault Fault `json:"fault,omitempty"`
}

func (DeliveriesPlanned) Type() EntryType { return "deliveries.planned" }
func (f DeliveriesPlanned) Describe() string {
	if f.Fault != "" {
		return "the remaining messages are not queued. " + f.Fault.Reason().String()
	}
	return fmt.Sprintf("%d messages are queued in steps", f.Count)
}

// Plan is messages that are still to be queued.
type Plan struct {
	Groups []PlanGroup `json:"groups"`
	// Arrived is when their webhook came.
	Arrived  time.Time `json:"arrived,omitzero"`
	Priority Priority  `json:"priority,omitempty"`
}

// PlanGroup is one message for several destinations.
type PlanGroup struct {
	DeliverySpec DeliverySpec    `json:"consignment"`
	Outbound     OutboundMessage `json:"parcel"`
	Destinations []string        `json:"destinations"`
	// Once has a destination's dedup key, if it has one.
	Once map[string]string `json:"once,omitempty"`
}
