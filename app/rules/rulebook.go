package rules

import (
	"time"

	"notify/domain"
)

// Rulebook is the language of conditions and messages, and the gallery of ready rules.
type Rulebook interface {
	// Compile fills in a rule's template and checks its events, timing, condition
	// and message. Paths are relative to the rule. Destinations are not its concern.
	Compile(rule domain.Rule, locale domain.Locale) (CompiledRule, domain.Problems)
	// Narrows reports whether a rule, valid or not, is about only some of an order's items.
	Narrows(rule domain.Rule) bool
	// Notice writes one of Notify's own messages.
	Notice(notice domain.Notice, locale domain.Locale) domain.Message
	// Sample makes up a believable event.
	Sample(name domain.EventName, locale domain.Locale) domain.Event
	// Gallery lists the ready rules.
	Gallery(language domain.Language) []GalleryRule
	// Variables lists what conditions and messages can use with any of the given events.
	Variables(events []domain.EventName) []Variable
}

// CompiledRule is a checked rule. It is safe for concurrent use, and no event makes it panic or exceed its budget.
type CompiledRule interface {
	Trigger() domain.Trigger
	// Resolved returns the rule with its template and parameters written out, as an editor starts from it.
	Resolved() domain.Rule
	// Usage finds the variables that the rule reads. It takes about as long as compiling.
	Usage() Usage
	// Narrow returns an event as the rule's destinations see it, with the variables that are worked out and, for a rule with
	// `items`, only those. The result is Matched, NotMatched if there is no such item, or Withheld if that is not known.
	Narrow(event domain.Event) (domain.Event, domain.Evaluation)
	// Evaluate tests the condition on the whole event, and then whether Narrow leaves anything. Render narrows it too.
	Evaluate(event domain.Event) domain.Evaluation
	// Render always gives a message. It is the short one if the event's detail is missing, says so
	// if the result is Unevaluated, and is the built-in one if the rule's own fails; fallback then
	// says why, without personal data.
	Render(event domain.Event, result domain.Result) (message domain.Message, fallback domain.Reason)
	Gatherer
	// WaitEnds returns when a wait that began at start is over. That is later if the rule counts from a time in the detail.
	WaitEnds(event domain.Event, start time.Time) time.Time
	// After returns the rule as it is evaluated again, this long after the event.
	After(elapsed time.Duration) CompiledRule
	// Within returns a copy that also spends effort, and stops when that runs out. It is for one goroutine.
	Within(effort *domain.Effort) CompiledRule
}

// Usage lists a rule's variables, by their names as in Variable.
type Usage struct {
	// Condition has those that the condition names, and Message those in the parts of the message that the owner wrote.
	Condition, Message []string
	// Items has those of the condition on items.
	Items []string
	// All also has those of a ready rule's message, and those that may be read through a name that stands for several groups.
	All []string
}

// GalleryRule is a ready rule, described in one language.
type GalleryRule struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	// Group is one of GalleryGroups.
	Group  string             `json:"group"`
	Events []domain.EventName `json:"events"`
	Params []Param            `json:"params"`
}

// Example returns the rule as it comes, with an example for each required parameter.
func (g GalleryRule) Example() domain.Rule {
	rule := domain.Rule{ID: g.ID, Template: g.ID, Params: map[string]string{}}
	for _, param := range g.Params {
		if param.Required {
			rule.Params[param.Name] = param.Example
		}
	}
	return rule
}

// GalleryGroups lists the gallery's headings in their order. Each has the word "gallery.group.NAME".
func GalleryGroups() []string {
	return []string{"orders", "watch", "money", "shipping", "goods", "customers", "reports"}
}

// Param is something that an owner sets in a ready rule.
type Param struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Type is "number", "text", "duration" or "time".
	Type    string `json:"type"`
	Default string `json:"default"`
	// Required says that it has no default and may not be empty. Example is then a value that suits the sample event.
	Required bool   `json:"required,omitempty"`
	Example  string `json:"example,omitempty"`
	// Variable, if set, is the one that the value is compared with, so that a form can offer the shop's own values of it.
	Variable string `json:"variable,omitempty"`
}

// Variable is a value that a rule can use.
type Variable struct {
	// Name is its path, such as "order.total"; "order.items[].name" within a list.
	Name string `json:"name"`
	// Type is "text", "number", "money", "boolean", "time" or "list".
	Type        string `json:"type"`
	Description string `json:"description"`
}
