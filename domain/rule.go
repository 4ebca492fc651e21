package domain

import (
	"slices"
	"time"
)

// Rule says which events become which messages, as its owner wrote it. With a
// Template, whatever is left empty comes from the gallery.
type Rule struct {
	ID string `json:"id"`
	// Name is what people see in place of the id.
	Name     string            `json:"name,omitempty"`
	Template string            `json:"template,omitempty"`
	Params   map[string]string `json:"params,omitempty"`
	Events   []EventName       `json:"events,omitempty"`
	When     string            `json:"when,omitempty"`
	// Items is a condition on one item. It narrows an order to those that meet it.
	Items  string        `json:"items,omitempty"`
	Wait   time.Duration `json:"wait,omitempty"`
	Digest time.Duration `json:"digest,omitempty"`
	// At and Days are when a summary or a list is raised.
	At   *ClockTime `json:"at,omitempty"`
	Days Weekdays   `json:"days,omitzero"`
	// Silence is how long without an order raises NoOrders.
	Silence  time.Duration   `json:"silence,omitempty"`
	Urgent   *bool           `json:"urgent,omitempty"`
	To       []string        `json:"to,omitempty"`
	Message  MessageTemplate `json:"message,omitzero"`
	Mentions []Mention       `json:"mentions,omitempty"`
	Disabled bool            `json:"disabled,omitempty"`

	State RuleState `json:"state,omitzero"`
}

func (r Rule) key() string { return r.ID }

// SendsTo reports whether the rule names a destination.
func (r Rule) SendsTo(destinationID string) bool { return slices.Contains(r.To, destinationID) }

// RuleState is what Notify keeps about a rule beside what its owner set.
type RuleState struct {
	// Version counts the rule's changes, also across its removal and return.
	Version int `json:"version,omitempty"`
	// Since is when the rule was added or last switched on.
	Since time.Time `json:"since,omitzero"`
}

// MessageTemplate is a message's parts as Liquid. Title and fields yield plain text, Body Markdown.
type MessageTemplate struct {
	Title  string  `json:"title,omitempty"`
	Body   string  `json:"body,omitempty"`
	Fields []Field `json:"fields,omitempty"`
	Link   string  `json:"link,omitempty"`
	Color  string  `json:"color,omitempty"`
	// NoFields leaves the fields out where there are none of its own. They would be filled in.
	NoFields bool `json:"no_fields,omitempty"`
}

// NoPart, as a message's link, body or colour, leaves that part out. An empty one would be filled in.
const NoPart = "none"

// IsEmpty reports whether no part is set.
func (m MessageTemplate) IsEmpty() bool {
	return m.Title+m.Body+m.Link+m.Color == "" && len(m.Fields) == 0 && !m.NoFields
}

// Effort is what several rules may spend together, in steps of the rule language.
type Effort struct{ Steps int }

// Exhausted reports whether a rule was cut short, so that its result is not the true one.
func (e *Effort) Exhausted() bool { return e.Steps < 0 }

// Result is what a rule made of an event.
type Result string

// The results of evaluating an event.
const (
	Matched    Result = "matched"
	NotMatched Result = "not_matched"
	// Unevaluated means that the condition failed or lacked its data. The owner is told all the same.
	Unevaluated Result = "unjudged"
	// Withheld means that a rule with Items could not tell which are its own. Nothing is sent, and the owner is told so.
	Withheld Result = "withheld"
	// Waiting means that the rule looks at the entity again later.
	Waiting Result = "waiting"
)

// Sends reports whether the result leads to a message.
func (r Result) Sends() bool { return r == Matched || r == Unevaluated }

// The codes of which a condition's Why is built. Several clauses are put together with Join.
const (
	// ClauseTrue and ClauseFalse quote a part of the condition.
	ClauseTrue  = "clause.true"
	ClauseFalse = "clause.false"
	// ClauseSeen adds to one of those the values that it read, each a ClauseValue with a variable's path and value.
	ClauseSeen  = "clause.seen"
	ClauseValue = "clause.value"
)

// Evaluation is a condition's result and the reason for it.
type Evaluation struct {
	Result Result `json:"result"`
	// Why quotes the part of the condition that decided, with the amounts and
	// statuses it saw. It outlives erasure, so it never holds personal data.
	Why Reason `json:"why,omitzero"`
}
