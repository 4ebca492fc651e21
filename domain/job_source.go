package domain

import "time"

// SourceJob is recurring work for a source with an API. Its times are kept here so that an idle check does not write the shop.
type SourceJob struct {
	Source   string `json:"source"`
	Failures int    `json:"failures,omitempty"`
	// Routine marks a check that is due only because the interval has passed.
	Routine bool `json:"routine,omitempty"`
	// Previous is when the check before ran, and Thorough when one last looked at everything.
	Previous time.Time `json:"previous,omitzero"`
	Thorough time.Time `json:"thorough,omitzero"`
	// Refused says that the check before was refused access. RefusedFor sums the time between
	// refusals in a row since access last worked, so an outage on either side does not count.
	Refused    bool          `json:"refused,omitempty"`
	RefusedFor time.Duration `json:"refused_for,omitempty"`
}
