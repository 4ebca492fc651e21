package domain

import "time"

// SendJob makes one delivery's attempts.
type SendJob struct {
	ID          string  `json:"id"`
	Queued      EntryID `json:"queued"`
	Outbound    EntryID `json:"parcel"`
	Trace       EntryID `json:"trace"`
	Destination string  `json:"destination"`
	Urgent      bool    `json:"urgent,omitempty"`
	Notice      bool    `json:"notice,omitempty"`
	// Evaluated is the DeliverySpec's.
	Evaluated EntryID `json:"judged,omitempty"`
	// Rechecks counts the fresh looks at a reminder since it last waited.
	Rechecks int `json:"rechecks,omitempty"`
	// Arrived is when its webhook came; zero once it has been held or has failed.
	Arrived time.Time `json:"arrived,omitzero"`
	Tries
}

// MailJob sends one of Notify's own emails. Its recipient is personal data, so the letter is sealed.
type MailJob struct {
	Sealed []byte `json:"sealed"`
	Tries
}

// ProbeJob looks after the messages that an outage holds at one destination.
type ProbeJob struct {
	Destination string `json:"destination"`
	// Dropped is a message that will not be sent after all, and may have been chosen as the probe.
	Dropped string `json:"dropped,omitempty"`
}
