package rulebook

import (
	"time"

	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// maxListedConcerns bounds a notice about many destinations that share one outage.
const maxListedConcerns = 10

// noticeFacts is the variable `notice` of Notify's own messages.
type noticeFacts struct {
	About  string `json:"about" doc:"The destination or source"`
	Reason string `json:"reason" doc:"What the fault means"`
	Detail string `json:"detail" doc:"The fault's specifics"`
	Count  int    `json:"count" doc:"How many"`
	URL    string `json:"url" doc:"Where to go"`

	Title    string    `json:"title" doc:"What is wrong, or is mended"`
	Others   []string  `json:"others" doc:"The titles of further concerns"`
	Since    time.Time `json:"since" doc:"When it began"`
	Reminder bool      `json:"reminder" doc:"Whether it was reported before"`
}

var noticeType = value.RecordType[noticeFacts]()

// Notice writes one of Notify's own messages.
func (b *Rulebook) Notice(notice domain.Notice, shop domain.Locale) domain.Message {
	shop = usable(shop)
	name := noticeMessage + "." + string(notice.Kind)
	facts := noticeFacts{
		About: notice.About, Reason: notice.Fault.Reason().In(shop.Language), Detail: notice.Detail.In(shop.Language),
		Count: notice.Count, URL: notice.URL, Reminder: notice.Reminder,
	}
	if len(notice.Concerns) > 0 {
		title, first := domain.Concern.MendedTitle, notice.Concerns[0]
		if notice.Kind != domain.NoticeMended {
			name, title = noticeMessage+".concern", domain.Concern.Title
		}
		facts.Title, facts.Reason, facts.Since = title(first).In(shop.Language), first.Advice().In(shop.Language), first.Since
		for i, concern := range notice.Concerns {
			facts.Count = max(facts.Count, concern.Orders)
			if i > 0 && i < maxListedConcerns {
				facts.Others = append(facts.Others, title(concern).In(shop.Language))
			}
		}
	}
	event := domain.Event{Name: domain.EventName(name), At: notice.At}
	scope := &variables.Scope{Event: event, Locale: shop, Extra: value.Read(noticeType, &facts)}
	return stamp(b.builtIn(name, shop.Language).render(scope), scope)
}
