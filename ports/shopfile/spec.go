package shopfile

import "notify/domain"

// document is the whole file.
type document struct {
	Shop         string        `yaml:"shop"`
	Name         string        `yaml:"name,omitempty"`
	Language     string        `yaml:"language,omitempty"`
	Timezone     string        `yaml:"timezone,omitempty"`
	Owners       []string      `yaml:"owners,omitempty"`
	Retention    string        `yaml:"retention,omitempty"`
	Sources      []Source      `yaml:"sources,omitempty"`
	Destinations []Destination `yaml:"destinations,omitempty"`
	Rules        []Rule        `yaml:"rules,omitempty"`
}

// Source is a source as the shop file and the API spell it.
type Source struct {
	ID           string         `yaml:"id" json:"id,omitempty" doc:"1 to 64 letters, digits, - or _"`
	Type         string         `yaml:"type" json:"type,omitempty" doc:"The shop system, such as shoptet"`
	PrivateToken domain.Secret  `yaml:"private_token,omitempty" json:"private_token,omitempty" writeOnly:"true" doc:"Shoptet's private API token. If omitted, the stored one is kept"`
	Secret       domain.Secret  `yaml:"secret,omitempty" json:"secret,omitempty" writeOnly:"true" doc:"The secret that signs the source's webhooks. If omitted, the stored one is kept"`
	Domain       string         `yaml:"domain,omitempty" json:"domain,omitempty" doc:"The only shop domain that webhooks may name. Without it, links lead to the first one seen, and Shopify is held to it"`
	Precision    map[string]int `yaml:"precision,omitempty" json:"precision,omitempty" doc:"Agovena's decimal places, 0 to 6, for each currency that the shop has not left at 2"`
	Enabled      *bool          `yaml:"enabled,omitempty" json:"enabled,omitempty" doc:"True unless given"`
}

// Destination is a destination as the shop file and the API spell it.
type Destination struct {
	ID         string        `yaml:"id" json:"id,omitempty" doc:"1 to 64 letters, digits, - or _"`
	Type       string        `yaml:"type" json:"type,omitempty" doc:"slack, discord, email or http"`
	URL        domain.Secret `yaml:"url,omitempty" json:"url,omitempty" writeOnly:"true" doc:"Where messages are posted. If omitted, the stored one is kept"`
	Secret     domain.Secret `yaml:"secret,omitempty" json:"secret,omitempty" writeOnly:"true" doc:"The secret that signs HTTP deliveries. If omitted, the stored one is kept"`
	Signing    string        `yaml:"signing,omitempty" json:"signing,omitempty" doc:"How HTTP deliveries are signed: v1 or standard"`
	To         []string      `yaml:"to,omitempty" json:"to,omitempty" doc:"Email recipients"`
	QuietHours string        `yaml:"quiet_hours,omitempty" json:"quiet_hours,omitempty" doc:"When only urgent messages are sent, such as 22:00-07:00"`
	Enabled    *bool         `yaml:"enabled,omitempty" json:"enabled,omitempty" doc:"True unless given"`
}

// Rule is a rule as the shop file and the API spell it.
type Rule struct {
	ID       string            `yaml:"id" json:"id,omitempty" doc:"1 to 64 letters, digits, - or _"`
	Template string            `yaml:"template,omitempty" json:"template,omitempty" doc:"A ready rule, which supplies whatever is omitted here"`
	Params   map[string]string `yaml:"params,omitempty" json:"params,omitempty" doc:"The template's parameters"`
	Events   []string          `yaml:"events,omitempty" json:"events,omitempty" doc:"The events that the rule listens to"`
	When     string            `yaml:"when,omitempty" json:"when,omitempty" doc:"A condition that has to hold"`
	Wait     string            `yaml:"wait,omitempty" json:"wait,omitempty" doc:"How long to wait before looking again, such as 72h"`
	Digest   string            `yaml:"digest,omitempty" json:"digest,omitempty" doc:"How long to gather events into one message, such as 15m"`
	At       string            `yaml:"at,omitempty" json:"at,omitempty" doc:"When the daily summary is sent, such as 08:00"`
	Silence  string            `yaml:"silence,omitempty" json:"silence,omitempty" doc:"How long without an order is worth a message, such as 6h"`
	Urgent   *bool             `yaml:"urgent,omitempty" json:"urgent,omitempty" doc:"Whether its messages pass quiet hours"`
	Enabled  *bool             `yaml:"enabled,omitempty" json:"enabled,omitempty" doc:"True unless given"`
	To       []string          `yaml:"to,omitempty" json:"to,omitempty" doc:"The ids of its destinations"`
	Message  *Message          `yaml:"message,omitempty" json:"message,omitempty" doc:"Its own message"`
	Mentions []Mention         `yaml:"mentions,omitempty" json:"mentions,omitempty" doc:"Whom its messages ping"`
}

// Message is a rule's own message. Each part is a Liquid template.
type Message struct {
	Title  string  `yaml:"title,omitempty" json:"title,omitempty" doc:"Yields plain text"`
	Body   string  `yaml:"body,omitempty" json:"body,omitempty" doc:"Yields Markdown"`
	Fields []Field `yaml:"fields,omitempty" json:"fields,omitempty" doc:"Named values beside the body"`
	Link   string  `yaml:"link,omitempty" json:"link,omitempty" doc:"Yields the URL that the message leads to"`
	Color  string  `yaml:"color,omitempty" json:"color,omitempty" doc:"Yields a colour such as #2eb67d"`
}

// Field is a named value in a message.
type Field struct {
	Name  string `yaml:"name" json:"name"`
	Value string `yaml:"value" json:"value"`
}

// Mention pings either a user or a role.
type Mention struct {
	Channel string `yaml:"channel" json:"channel" doc:"slack or discord"`
	User    string `yaml:"user,omitempty" json:"user,omitempty" doc:"The user's id"`
	Role    string `yaml:"role,omitempty" json:"role,omitempty" doc:"The id of a Discord role or a Slack user group"`
}
