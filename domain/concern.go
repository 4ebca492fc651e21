package domain

import (
	"slices"
	"time"

	"notify/templates/words"
)

// ConcernKind is a way in which an order may fail to be announced.
type ConcernKind string

// The kinds of concern. The catalogue words each as concern.NAME.
const (
	ConcernSuspended    ConcernKind = "suspended"
	ConcernQuotaNear    ConcernKind = "quota_near"
	ConcernQuotaReached ConcernKind = "quota_reached"

	ConcernNoRules    ConcernKind = "no_rules"
	ConcernNoMatch    ConcernKind = "no_source_for_rules"
	ConcernStoreDown  ConcernKind = "store_down"
	ConcernBrokenRule ConcernKind = "broken_rule"

	ConcernNoSource   ConcernKind = "no_source"
	ConcernSourceOff  ConcernKind = "source_off"
	ConcernSource     ConcernKind = "source_trouble"
	ConcernFetching   ConcernKind = "waiting_for_source"
	ConcernRefused    ConcernKind = "refused_requests"
	ConcernOldSecret  ConcernKind = "old_secret"
	ConcernQuiet      ConcernKind = "source_quiet"
	ConcernNotStored  ConcernKind = "not_stored"
	ConcernUnreadable ConcernKind = "unreadable_webhooks"

	ConcernDestinationOff ConcernKind = "destination_off"
	ConcernUnavailable    ConcernKind = "destination_unavailable"
	ConcernPaused         ConcernKind = "destination_paused"
	ConcernTestFailed     ConcernKind = "test_failed"
	ConcernUnproven       ConcernKind = "last_failed"
	ConcernOutage         ConcernKind = "outage"
	ConcernRetrying       ConcernKind = "retrying"
	ConcernBacklog        ConcernKind = "backlog"
	ConcernUnconfirmed    ConcernKind = "unconfirmed_recipients"
	ConcernUnsubscribed   ConcernKind = "unsubscribed_recipients"
	ConcernDeadLetters    ConcernKind = "dead_letters"
	ConcernSkipped        ConcernKind = "skipped"
	ConcernErased         ConcernKind = "erased_unsent"
	ConcernWithheld       ConcernKind = "withheld"
)

var concernsOfPart = map[Part][]ConcernKind{
	PartShop:   {ConcernSuspended, ConcernQuotaReached, ConcernQuotaNear, ConcernNoRules, ConcernNoSource, ConcernNoMatch, ConcernStoreDown},
	PartRule:   {ConcernBrokenRule},
	PartSource: {ConcernSourceOff, ConcernSource, ConcernFetching, ConcernRefused, ConcernOldSecret, ConcernQuiet, ConcernNotStored, ConcernUnreadable},
	PartDestination: {
		ConcernDestinationOff, ConcernUnavailable, ConcernPaused, ConcernTestFailed, ConcernUnproven, ConcernOutage, ConcernRetrying, ConcernBacklog,
		ConcernUnconfirmed, ConcernUnsubscribed, ConcernDeadLetters, ConcernSkipped, ConcernErased, ConcernWithheld,
	},
}

// ConcernKinds lists every kind.
func ConcernKinds() []ConcernKind {
	return slices.Concat(concernsOfPart[PartShop], concernsOfPart[PartRule], concernsOfPart[PartSource], concernsOfPart[PartDestination])
}

// Part says what a concern of the kind is about.
func (k ConcernKind) Part() Part {
	for part, kinds := range concernsOfPart {
		if slices.Contains(kinds, k) {
			return part
		}
	}
	return PartShop
}

// IsLoss reports whether the kind is about what has already failed to arrive, and not about how things stand.
func (k ConcernKind) IsLoss() bool {
	return slices.Contains([]ConcernKind{ConcernDeadLetters, ConcernSkipped, ConcernErased, ConcernWithheld, ConcernUnreadable, ConcernNotStored}, k)
}

// IsWarning reports whether nothing has gone wrong yet. The owner hears of it once, and not of its end.
func (k ConcernKind) IsWarning() bool { return k == ConcernQuotaNear }

// Concern is one reason why an order placed now would not be announced, or why an earlier one was not.
// It holds nothing personal.
type Concern struct {
	Kind ConcernKind `json:"kind"`
	// About is the id of the source, destination or rule.
	About  string `json:"about,omitempty"`
	Fault  Fault  `json:"fault,omitempty"`
	Detail Reason `json:"detail,omitzero"`
	// Count is of what the kind names: messages, requests or recipients.
	Count  int `json:"count,omitempty"`
	Orders int `json:"orders,omitempty"`
	// Since is zero if the log does not say.
	Since time.Time `json:"since,omitzero"`
	// First and Latest are the entries that it rests on.
	First  EntryID `json:"first,omitempty"`
	Latest Mark    `json:"latest,omitzero"`

	// Topic is shared by the concerns that the owner hears of as one trouble, such as an outage that turns into a pause.
	Topic string `json:"topic,omitempty"`
	// ShownOnly is not reported, as a rule because the owner did it or saw it happen.
	ShownOnly bool `json:"-"`
	// MayPass says that it often ends by itself, so it is reported only once it has lasted.
	MayPass bool `json:"-"`
	// Dismissible is false where dismissing it would have the console say that all is well while nothing can arrive.
	Dismissible bool `json:"-"`
}

// Mark is how far a concern has come. A dismissal holds up to a mark, so that whatever happens later shows again.
type Mark struct {
	Entry EntryID   `json:"entry,omitempty"`
	At    time.Time `json:"at,omitzero"`
}

// After reports whether the mark is past the other in either way.
func (m Mark) After(other Mark) bool { return m.Entry > other.Entry || m.At.After(other.At) }

// Key tells a shop's concerns apart.
func (c Concern) Key() string { return string(c.Kind) + "/" + c.About }

// Title says what is wrong.
func (c Concern) Title() Reason {
	code := "concern." + string(c.Kind)
	if c.Count == 0 && words.Has(code+".none") {
		code += ".none"
	}
	return Because(code, c.Count, c.About)
}

// FixedTitle says that it is over.
func (c Concern) FixedTitle() Reason {
	switch {
	case c.Kind.IsLoss() && c.Kind.Part() == PartSource:
		return Because("cleared.source_loss", c.About)
	case c.Kind.IsLoss():
		return Because("cleared.loss", c.About)
	case c.Kind.Part() == PartShop:
		return Because("cleared." + string(c.Kind))
	}
	return Because("cleared."+string(c.Kind.Part()), c.About)
}

// Advice gives the cause and the step that mends it.
func (c Concern) Advice() Reason {
	var parts []Reason
	if c.Fault != "" {
		parts = append(parts, c.Fault.With(c.Detail))
	} else if !c.Detail.IsZero() {
		parts = append(parts, c.Detail)
	}
	if code := "concern." + string(c.Kind) + ".text"; words.Has(code) {
		parts = append(parts, Because(code))
	}
	return Join(" ", parts...)
}

// ShopHealth is what the latest check found in a shop, and what its owner has been told.
type ShopHealth struct {
	// Kinds are those of its concerns, sorted.
	Kinds []ConcernKind
	// Onsets has the start of those that many shops may get from one cause.
	Onsets  map[ConcernKind]time.Time
	Reports []Report
}

// Onset is when a kind of concern began in a shop.
type Onset struct {
	Shop string
	At   time.Time
}

// Report is a trouble that the owner has been told of and that is not over.
type Report struct {
	Topic string `json:"topic"`
	// Trace is the entry of the first notice. It is zero for a trouble that was seen once, at FirstAt, and awaits a second look.
	Trace EntryID `json:"trace"`
	// Concerns are as the latest notice gave them.
	Concerns []Concern `json:"concerns"`
	// Began is the trouble's start, and FirstAt and LastAt are the times of its notices.
	Began   time.Time `json:"began"`
	FirstAt time.Time `json:"first_at"`
	LastAt  time.Time `json:"last_at"`
}
