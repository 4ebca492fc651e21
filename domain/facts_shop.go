package domain

import (
	"fmt"
	"strings"
	"time"
)

// ShopChanged is a new version of a shop's configuration. Its payload, if it has one, is the old and new Values.
type ShopChanged struct {
	Version int      `json:"version"`
	Changes []Change `json:"changes"`
}

func (ShopChanged) Type() EntryType { return "shop.changed" }
func (f ShopChanged) Describe() string {
	changes := make([]string, len(f.Changes))
	for i, change := range f.Changes {
		changes[i] = change.String()
	}
	return strings.Join(changes, "; ")
}

// RuleChanged is a new version of a rule. Unless that is its removal, the payload is the Rule.
type RuleChanged struct {
	RuleVersion
	Action Action `json:"action"`
}

func (RuleChanged) Type() EntryType { return "rule.changed" }
func (f RuleChanged) Describe() string {
	return fmt.Sprintf("rule %s %s as version %d", f.Rule, f.Action, f.Version)
}

// RuleSubject is the subject under which a rule's versions are logged.
func RuleSubject(id string) string { return "rule " + id }

// SourceChecked is a change in how a source's connection, or its catching up, fares.
type SourceChecked struct {
	Source     string       `json:"source"`
	CatchingUp bool         `json:"catching_up,omitempty"`
	Problem    *SourceError `json:"trouble,omitempty"`
}

func (SourceChecked) Type() EntryType { return "source.checked" }
func (f SourceChecked) Describe() string {
	switch {
	case f.Problem != nil && f.CatchingUp:
		return fmt.Sprintf("%s cannot catch up. %s", f.Source, f.Problem)
	case f.Problem != nil:
		return fmt.Sprintf("%s needs attention. %s", f.Source, f.Problem)
	case f.CatchingUp:
		return f.Source + " catches up again"
	}
	return f.Source + " is connected"
}

// WebhooksVanished says that registrations which a source once had were found gone, and were made again.
type WebhooksVanished struct {
	Source string `json:"source"`
	// Topics are the source's own names of the events, and Since is when they were last seen registered.
	Topics []string  `json:"topics"`
	Since  time.Time `json:"since"`
}

func (WebhooksVanished) Type() EntryType { return "source.webhooks_vanished" }
func (f WebhooksVanished) Describe() string {
	return fmt.Sprintf("%s They were last seen at %s.", f.Reason(), f.Since.UTC().Format(time.RFC3339))
}

// Reason says it to an owner.
func (f WebhooksVanished) Reason() Reason {
	return Because("gap.vanished", f.Source, strings.Join(f.Topics, ", "))
}

// SourceDisconnected says that a removed source's webhooks were taken back, or why that was given up.
type SourceDisconnected struct {
	Source  string       `json:"source"`
	Problem *SourceError `json:"trouble,omitempty"`
}

func (SourceDisconnected) Type() EntryType { return "source.disconnected" }
func (f SourceDisconnected) Describe() string {
	if f.Problem != nil {
		return fmt.Sprintf("the webhooks of the removed source %s are still registered. %s", f.Source, f.Problem)
	}
	return "the webhooks of the removed source " + f.Source + " are no longer registered"
}

// InstallStatusChanged is an add-on's installation, suspension, resumption or removal.
type InstallStatusChanged struct {
	Source        string        `json:"source"`
	InstallStatus InstallStatus `json:"standing"`
}

func (InstallStatusChanged) Type() EntryType { return "source.standing" }
func (f InstallStatusChanged) Describe() string {
	return fmt.Sprintf("%s is %s", f.Source, f.InstallStatus)
}

// AccessChanged is an act that grants, uses or withdraws access and changes no configuration.
type AccessChanged struct {
	// Act is a fixed phrase such as "API token created".
	Act string `json:"act"`
	// About is the id of what it concerns.
	About string `json:"about,omitempty"`
}

func (AccessChanged) Type() EntryType    { return "access.changed" }
func (f AccessChanged) Describe() string { return strings.TrimSuffix(f.Act+": "+f.About, ": ") }
