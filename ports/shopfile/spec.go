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
	ID       string          `yaml:"id" json:"id,omitempty" doc:"1 to 64 letters, digits, - or _"`
	Name     string          `yaml:"name,omitempty" json:"name,omitempty" doc:"What people see in place of the id"`
	Type     string          `yaml:"type" json:"type,omitempty"`
	Settings domain.Settings `yaml:"<settings>" json:"-"`
	Enabled  *bool           `yaml:"enabled,omitempty" json:"enabled,omitempty" doc:"True unless given"`
}

// Destination is a destination as the shop file and the API spell it.
type Destination struct {
	ID         string          `yaml:"id" json:"id,omitempty" doc:"1 to 64 letters, digits, - or _"`
	Name       string          `yaml:"name,omitempty" json:"name,omitempty" doc:"What people see in place of the id"`
	Type       string          `yaml:"type" json:"type,omitempty"`
	Settings   domain.Settings `yaml:"<settings>" json:"-"`
	To         []string        `yaml:"to,omitempty" json:"to,omitempty" doc:"Email recipients"`
	QuietHours string          `yaml:"quiet_hours,omitempty" json:"quiet_hours,omitempty" doc:"When only urgent messages are sent, such as 22:00-07:00"`
	QuietDays  Days            `yaml:"quiet_days,omitempty" json:"quiet_days,omitempty" doc:"The days on which only urgent messages are sent, such as sat and sun"`
	Enabled    *bool           `yaml:"enabled,omitempty" json:"enabled,omitempty" doc:"True unless given"`
}

// Rule is a rule as the shop file and the API spell it.
type Rule struct {
	ID       string            `yaml:"id" json:"id,omitempty" doc:"1 to 64 letters, digits, - or _"`
	Name     string            `yaml:"name,omitempty" json:"name,omitempty" doc:"What people see in place of the id"`
	Template string            `yaml:"template,omitempty" json:"template,omitempty" doc:"A ready rule, which supplies whatever is omitted here"`
	Params   map[string]string `yaml:"params,omitempty" json:"params,omitempty" doc:"The template's parameters"`
	Events   []string          `yaml:"events,omitempty" json:"events,omitempty" doc:"The events that the rule listens to"`
	When     string            `yaml:"when,omitempty" json:"when,omitempty" doc:"A condition that has to hold"`
	Items    string            `yaml:"items,omitempty" json:"items,omitempty" doc:"A condition on one item, which narrows an order to those that meet it"`
	Wait     string            `yaml:"wait,omitempty" json:"wait,omitempty" doc:"How long to wait before looking again, such as 72h"`
	Digest   string            `yaml:"digest,omitempty" json:"digest,omitempty" doc:"How long to gather events into one message, such as 15m"`
	At       string            `yaml:"at,omitempty" json:"at,omitempty" doc:"When a summary or a list is sent, such as 08:00"`
	Days     Days              `yaml:"days,omitempty" json:"days,omitempty" doc:"The days on which it is sent, such as mon and thu"`
	Silence  string            `yaml:"silence,omitempty" json:"silence,omitempty" doc:"How long without an order is worth a message, such as 6h"`
	Urgent   *bool             `yaml:"urgent,omitempty" json:"urgent,omitempty" doc:"Whether its messages pass quiet hours and days"`
	Enabled  *bool             `yaml:"enabled,omitempty" json:"enabled,omitempty" doc:"True unless given"`
	To       []string          `yaml:"to,omitempty" json:"to,omitempty" doc:"The ids of its destinations"`
	Message  *Message          `yaml:"message,omitempty" json:"message,omitempty" doc:"Its own message"`
	Mentions []Mention         `yaml:"mentions,omitempty" json:"mentions,omitempty" doc:"Whom its messages ping"`
}

// Message is a rule's own message. Each part is a Liquid template.
type Message struct {
	Title  *string  `yaml:"title,omitempty" json:"title,omitempty" doc:"Yields plain text. A message always has one, so an empty string gets a warning"`
	Body   *string  `yaml:"body,omitempty" json:"body,omitempty" doc:"Yields Markdown. For no body, give none or an empty string"`
	Fields *[]Field `yaml:"fields,omitempty" json:"fields,omitempty" doc:"Named values beside the body. For none, give an empty list"`
	Link   *string  `yaml:"link,omitempty" json:"link,omitempty" doc:"Yields the URL that the message leads to. For no link, give none or an empty string"`
	Color  *string  `yaml:"color,omitempty" json:"color,omitempty" doc:"Yields a colour such as #2eb67d. For no colour, give none or an empty string"`
}

// Field is a named value in a message.
type Field struct {
	Name  string `yaml:"name" json:"name"`
	Value string `yaml:"value" json:"value"`
}

// Mention pings either a user or a role.
type Mention struct {
	Channel string `yaml:"channel" json:"channel" doc:"The type of destination, such as slack or discord"`
	User    string `yaml:"user,omitempty" json:"user,omitempty" doc:"The user's id"`
	Role    string `yaml:"role,omitempty" json:"role,omitempty" doc:"The id of a Discord role or a Slack user group"`
}
