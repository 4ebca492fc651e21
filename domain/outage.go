package domain

import (
	"slices"
	"time"
)

const (
	// minTrialGap keeps a burst of new messages from each having a trial.
	minTrialGap = 5 * time.Second
	// failuresToConfirm is how many different messages must fail before trials are spaced out.
	failuresToConfirm = 3
	// RememberedFailures is how many of the messages that failed in an outage are kept from being its next trial.
	RememberedFailures = 16
	// proberGrace is how long a message that was chosen has to begin its attempt.
	proberGrace = 30 * time.Second
)

// Outage is a time in which nothing gets through, and only one message at a time is sent. Usually that is the oldest:
// a probe. A few bad messages would look like an outage too, so now and then a failed probe is followed by a trial: a
// message that has not failed yet. A new message brings the next trial forward.
type Outage struct {
	Fault Fault `json:"fault"`
	// At is when it last changed.
	At time.Time `json:"at"`
	// Probes counts those that failed.
	Probes    int       `json:"probes"`
	NextProbe time.Time `json:"next_probe"`
	NextTrial time.Time `json:"next_trial,omitzero"`
	// Certain says that the latest failure cannot have been caused by the message, as a refused connection.
	Certain bool `json:"certain,omitempty"`
	// Resting says that the endpoint asked for a wait, so no probe is sent early.
	Resting bool `json:"resting,omitempty"`
	// Newcomer is the latest message to be held since the last trial. The next trial comes from its destination.
	Newcomer string   `json:"newcomer,omitempty"`
	Tried    []string `json:"tried,omitempty"`
	// JustFailed is the message whose failure a trial may follow.
	JustFailed string `json:"just_failed,omitempty"`

	// Prober is the one message that may be sent.
	Prober  string `json:"prober,omitempty"`
	Trial   bool   `json:"trial,omitempty"`
	Sending bool   `json:"sending,omitempty"`
}

func (o *Outage) fail(id string, outcome Outcome, delays RetryDelays, since, now time.Time) {
	o.Fault, o.At, o.Certain, o.Resting = outcome.Fault, now, outcome.Scope == ScopeService, outcome.Wait > 0
	if !slices.Contains(o.Tried, id) {
		o.Tried = append(o.Tried[max(len(o.Tried)+1-RememberedFailures, 0):], id)
	}
	if !now.Before(o.NextProbe) {
		o.NextProbe = delays.nextProbe(o.Probes, outcome.Wait, now)
		o.Probes++
	}
	if o.Prober == id && o.Trial && len(o.Tried) >= failuresToConfirm {
		o.NextTrial, o.Newcomer = now.Add(min(max(now.Sub(since), minTrialGap), 2*LongestProbeDelay)), ""
	}
	o.JustFailed = ""
	if o.Prober == id && !o.Trial && o.wantsTrial(now) {
		o.JustFailed = id
	}
	o.Yield(id)
}

// Yield lets another message be the probe, if this one was. The outage may be nil.
func (o *Outage) Yield(id string) {
	if o != nil && o.Prober == id {
		o.Prober, o.Trial, o.Sending = "", false, false
	}
}

// Defer notes that the probe will be made a little later, if at all. The outage may be nil.
func (o *Outage) Defer(id string) {
	if o != nil && o.Prober == id {
		o.Sending = false
	}
}

func (o *Outage) busy(now time.Time) bool {
	limit := proberGrace
	if o.Sending {
		limit = LongestProbeDelay
	}
	return o.Prober != "" && now.Sub(o.At) < limit
}

func (o *Outage) wantsTrial(now time.Time) bool { return !o.Certain && !now.Before(o.NextTrial) }

// Choose returns which of one destination's held messages, given oldest first, is to be sent now, if any.
func (o *Outage) Choose(held []string, now time.Time) string {
	if len(held) == 0 || o.busy(now) {
		return ""
	}
	// One that was chosen and never came must not be chosen for ever.
	if len(held) > 1 && held[0] == o.Prober {
		held = held[1:]
	}
	oldest, untried := held[0], ""
	for _, id := range held {
		if o.wantsTrial(now) && !slices.Contains(o.Tried, id) && untried != oldest {
			untried = id // the newest, unless the oldest will do
		}
	}
	// A newcomer that has gone since does not keep the trial for ever.
	if o.Newcomer != "" && !slices.Contains(held, o.Newcomer) && len(o.Tried) >= failuresToConfirm && now.Sub(o.NextTrial) < LongestProbeDelay {
		untried = ""
	}
	justFailed := o.JustFailed == oldest
	if justFailed {
		o.JustFailed = ""
	}
	switch {
	case untried != "" && (untried == oldest && !o.Resting || justFailed):
		o.Prober, o.Trial = untried, true
	case !now.Before(o.NextProbe), untried != "" && !o.Resting && (len(o.Tried) < failuresToConfirm || slices.Contains(held, o.Newcomer)):
		o.Prober, o.Trial = oldest, false
	default:
		return ""
	}
	o.Sending, o.At = false, now
	return o.Prober
}

// NextLook is when to call Choose again. While a probe is under way the waits double.
func (o *Outage) NextLook(now time.Time) time.Time {
	if o.busy(now) || !o.NextProbe.After(now) {
		return now.Add(min(max(now.Sub(o.At), time.Second), LongestProbeDelay))
	}
	if o.Newcomer != "" && !o.Certain && !o.Resting && o.NextTrial.After(now) {
		return Earlier(o.NextTrial, o.NextProbe)
	}
	return o.NextProbe
}

func (o *Outage) rewind(now time.Time) {
	if ahead := o.At.Sub(now); ahead > 0 {
		o.At, o.NextProbe, o.NextTrial = now, o.NextProbe.Add(-ahead), Earlier(o.NextTrial, now)
	}
}

// Active reports whether there is an outage that is still being probed. Any other holds no message.
func (o *Outage) Active(now time.Time) bool { return o != nil && now.Sub(o.At) <= 2*LongestProbeDelay }
