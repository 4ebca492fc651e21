package card

// The names that Adaptive Cards give to what is used here.
const (
	RichTextBlock = "RichTextBlock"
	Container     = "Container"
	TextRun       = "TextRun"
	OpenURL       = "Action.OpenUrl"
	Bolder        = "Bolder"
	Medium        = "Medium"
	Small         = "Small"
	Monospace     = "Monospace"
	None          = "None"
)

// Message is what a workflow's webhook takes.
type Message struct {
	Type        string       `json:"type"`
	Attachments []attachment `json:"attachments"`
}

type attachment struct {
	ContentType string       `json:"contentType"`
	Content     adaptiveCard `json:"content"`
}

type adaptiveCard struct {
	Type    string            `json:"type"`
	Version string            `json:"version"`
	Teams   map[string]string `json:"msteams"`
	Body    []Element         `json:"body"`
	Actions []Action          `json:"actions,omitempty"`
}

// New returns a message of one card, in the version that Teams shows on phones too.
func New(body []Element, actions []Action) Message {
	return Message{Type: "message", Attachments: []attachment{{
		ContentType: "application/vnd.microsoft.card.adaptive",
		Content:     adaptiveCard{Type: "AdaptiveCard", Version: "1.2", Teams: map[string]string{"width": "Full"}, Body: body, Actions: actions},
	}}}
}

// Element is a RichTextBlock with Inlines, or a Container with Items.
type Element struct {
	Type    string    `json:"type"`
	Spacing string    `json:"spacing,omitempty"`
	Style   string    `json:"style,omitempty"`
	Inlines []Run     `json:"inlines,omitempty"`
	Items   []Element `json:"items,omitempty"`
}

// Run is a stretch of text in one style.
type Run struct {
	Type   string  `json:"type"`
	Text   string  `json:"text"`
	Size   string  `json:"size,omitempty"`
	Weight string  `json:"weight,omitempty"`
	Font   string  `json:"fontType,omitempty"`
	Color  string  `json:"color,omitempty"`
	Italic bool    `json:"italic,omitempty"`
	Strike bool    `json:"strikethrough,omitempty"`
	Subtle bool    `json:"isSubtle,omitempty"`
	Select *Action `json:"selectAction,omitempty"`
}

// Action is a button, or a run's link.
type Action struct {
	Type  string `json:"type"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url"`
}
