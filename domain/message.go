package domain

import (
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Message is what a rule has to say, in a form that every channel can format.
// Only Body is Markdown; every other part is plain text.
type Message struct {
	Title string `json:"title"`
	// Body is the part of Markdown that docs/rules.md lists, in which a line break is
	// a line break. Values enter it through EscapeMarkdown.
	Body   string  `json:"body,omitempty"`
	Fields []Field `json:"fields,omitempty"`
	Link   Link    `json:"link,omitzero"`
	// Color is 0xRRGGBB.
	Color    int       `json:"color,omitempty"`
	Mentions []Mention `json:"mentions,omitempty"`
	// Footer names the shop and the event's time on the shop's clock.
	Footer string    `json:"footer,omitempty"`
	At     time.Time `json:"at,omitzero"`
	// Language is the one in which a channel says that it left something out.
	Language Language `json:"language,omitempty"`
	// Listing is set for a list or a digest.
	Listing *Listing `json:"listing,omitempty"`
}

// Listing says how much of a list or a digest a message shows. A channel adds how many more there are, once it knows what fits.
type Listing struct {
	// Total is how many orders, products or events there are, and Shown how many of them the message has.
	Total int `json:"total,omitempty"`
	Shown int `json:"shown,omitempty"`
	// Entries are Markdown, and follow the body. Without them, the body itself has those that are shown.
	Entries []string `json:"entries,omitempty"`
	// Linked says that the message leads to the whole in the console.
	Linked bool `json:"linked,omitempty"`
}

// Field is a named value shown beside the body.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Link is where a message leads. The URL is http or https.
type Link struct {
	URL   string `json:"url"`
	Label string `json:"label"`
}

// Mention pings one person or role, on the one type of destination that knows the id.
type Mention struct {
	Channel string `json:"channel"`
	Role    bool   `json:"role,omitempty"`
	// ID has only letters and digits.
	ID string `json:"id"`
}

// EscapeMarkdown makes text inert in a Body. It writes character references, not
// backslashes, because those are inert in code spans and link targets too.
func EscapeMarkdown(text string) string {
	var escaped strings.Builder
	escaped.Grow(len(text))
	inner := strings.TrimSpace(text)
	start := strings.Index(text, inner)
	for i, r := range text {
		switch {
		case r == '\r':
		case r < unicode.MaxASCII && (unicode.IsPunct(r) || unicode.IsSymbol(r)),
			r == '\n', r == '\t', r == '\u2028', r == '\u2029',
			// Space at the edge would indent a line or undo the emphasis around the value.
			i < start || i >= start+len(inner):
			escaped.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// Digest is what a rule gathered in one window.
type Digest struct {
	Count int
	// Events counts the members by name.
	Events map[EventName]int
	// Totals are kept apart by event, since adding an order to its own payment or refund means nothing.
	Totals map[EventName]Totals
	// Uncounted is how many members are in neither Events nor Totals. WithoutAmount is how many others a total lacks.
	Uncounted, WithoutAmount int
	// Lines are the first members; Count says how many there were in all.
	Lines    []DigestLine
	From, To time.Time
}

// DigestLine is one member of a digest.
type DigestLine struct {
	Title string `json:"title"`
	URL   string `json:"url,omitempty"`
	// Body is Markdown, and is kept only if the rule has one of its own.
	Body   string  `json:"body,omitempty"`
	Fields []Field `json:"fields,omitempty"`
}

// DigestRow is a member in the table of a whole digest. Its line is empty if that was erased.
type DigestRow struct {
	DigestLine
	Subject string
	At      time.Time
	Amount  *Money
}

// NoticeKind is something that Notify says about itself.
type NoticeKind string

// The notices. One that reports concerns has the kind of the first.
const (
	NoticeFixed        NoticeKind = "mended"            // Concerns are over, and Detail says what was caught up
	NoticeUnreadChange NoticeKind = "unread_change"     // About an order that changed, with the Fault that hides how
	NoticeImport       NoticeKind = "import"            // About a source, with the Count of old orders that came into it
	NoticeTest         NoticeKind = "test"              // About a destination
	NoticeSignIn       NoticeKind = "sign_in"           // URL signs in
	NoticeInvitation   NoticeKind = "invitation"        // URL signs a new owner in
	NoticeWelcome      NoticeKind = "welcome"           // URL signs a new add-on shop's contact in, and Detail is its console's address
	NoticeSignUp       NoticeKind = "sign_up"           // URL creates the shop
	NoticeConfirm      NoticeKind = "confirm_recipient" // URL confirms the address
)

// Notice is a message from Notify itself.
type Notice struct {
	Kind     NoticeKind
	About    string
	Fault    Fault
	Detail   Reason
	Count    int
	Concerns []Concern
	Reminder bool
	URL      string
	At       time.Time
}
