package domain

import "time"

// FanOut queues the deliveries of a plan, some at a time.
type FanOut struct {
	Plan    EntryID `json:"plan"`
	Trace   EntryID `json:"trace"`
	Subject string  `json:"subject,omitempty"`
	// Done counts the plan's destinations that are already queued.
	Done int `json:"done,omitempty"`
}

func (FanOut) Name() string { return "fan_out" }

// SendMessage makes one delivery's attempts.
type SendMessage struct {
	ID string `json:"id"`
	// Queued is the entry that queued the delivery, and Outbound the one whose payload is sent.
	Queued      EntryID `json:"queued"`
	Outbound    EntryID `json:"parcel"`
	Trace       EntryID `json:"trace"`
	Destination string  `json:"destination"`
	Urgent      bool    `json:"urgent,omitempty"`
	Notice      bool    `json:"notice,omitempty"`
	// Evaluated is as in DeliverySpec.
	Evaluated EntryID `json:"judged,omitempty"`
	// Rechecks counts how often a reminder was evaluated again since it last waited.
	Rechecks int `json:"rechecks,omitempty"`
	// Readdressed counts how often the vendor has named another address for it.
	Readdressed int `json:"readdressed,omitempty"`
	// Arrived is when its webhook came; zero once it has been held or has failed.
	Arrived time.Time `json:"arrived,omitzero"`
	Tries
}

func (SendMessage) Name() string { return "send" }

// Step begins the fact of a change to the delivery.
func (s SendMessage) Step(progress Progress) DeliveryStep {
	return DeliveryStep{Queued: s.Queued, ID: s.ID, Destination: s.Destination, Progress: progress}
}

// ProbeOutage sends one of the messages that an outage holds at a destination, to learn whether it has ended.
type ProbeOutage struct {
	Destination string `json:"destination"`
	// Dropped is a message that will not be sent after all, and may have been chosen as the probe.
	Dropped string `json:"dropped,omitempty"`
}

func (ProbeOutage) Name() string { return "probe" }

// WakeDestinations wakes other destinations, of any shop, when an endpoint that they share has failed or recovered.
type WakeDestinations struct {
	Destinations []ShopDestination `json:"destinations"`
	Recovered    bool              `json:"recovered,omitempty"`
}

func (WakeDestinations) Name() string { return "wake_destinations" }

// FinishMove moves what a worker had in hand when the move was asked for, unless it has arrived since.
type FinishMove struct {
	// Requested is the entry of the MoveRequested.
	Requested EntryID `json:"requested"`
	Runs      int     `json:"runs,omitempty"`
}

func (FinishMove) Name() string { return "finish_move" }

// SendLetter sends one of Notify's own emails. Its recipient is personal data, so the letter is sealed.
type SendLetter struct {
	Sealed []byte `json:"sealed"`
	// Waited says that an earlier turn could not send it.
	Waited bool `json:"waited,omitempty"`
	Tries
}

func (SendLetter) Name() string { return "mail" }
