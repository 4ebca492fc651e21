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
	// Service is a value and no part of the template, so that a brand's name is never read as Liquid or Markdown.
	Service string `json:"service" doc:"The service's name"`

	Title    string    `json:"title" doc:"What is wrong, or is mended"`
	Others   []string  `json:"others" doc:"The titles of further concerns"`
	Since    time.Time `json:"since" doc:"When it began"`
	Reminder bool      `json:"reminder" doc:"Whether it was reported before"`
}

var noticeType = value.RecordType[noticeFacts]()

// noticeParts has the notices whose About is a part's id.
var noticeParts = map[domain.NoticeKind]domain.Part{domain.NoticeTest: domain.PartDestination, domain.NoticeImport: domain.PartSource}

// names calls a shop's parts as its console does.
func (b *Rulebook) names(shop domain.Locale) domain.Names {
	return shop.Names.WithGallery(func(template string) string {
		for _, ready := range b.Gallery(shop.Language) {
			if ready.ID == template {
				return ready.Name
			}
		}
		return ""
	})
}

// Notice writes one of Notify's own messages.
func (b *Rulebook) Notice(notice domain.Notice, shop domain.Locale) domain.Message {
	shop = usable(shop)
	names := b.names(shop)
	say := b.brand.Words(shop.Language).Labelled(names.Label)
	name := noticeMessage + "." + string(notice.Kind)
	facts := noticeFacts{
		About: notice.About, Reason: notice.Fault.Reason().Worded(say), Detail: notice.Detail.Worded(say),
		Count: notice.Count, URL: notice.URL, Reminder: notice.Reminder, Service: b.brand.ServiceName(),
	}
	if part, aboutPart := noticeParts[notice.Kind]; aboutPart {
		facts.About = names.Of(part, notice.About)
	}
	if len(notice.Concerns) > 0 {
		title, first := domain.Concern.FixedTitle, notice.Concerns[0]
		if notice.Kind != domain.NoticeFixed {
			name, title = noticeMessage+".concern", domain.Concern.Title
		}
		facts.Title, facts.Reason, facts.Since = title(first).Worded(say), first.Advice().Worded(say), first.Since
		for i, concern := range notice.Concerns {
			facts.Count = max(facts.Count, concern.Orders)
			if i > 0 && i < maxListedConcerns {
				facts.Others = append(facts.Others, title(concern).Worded(say))
			}
		}
	}
	event := domain.Event{Name: domain.EventName(name), At: notice.At}
	scope := &variables.Scope{Event: event, Locale: shop, Extra: value.Read(noticeType, &facts)}
	message := b.builtIn(name, shop.Language).render(scope)
	message.Link.Label = say.Rename(message.Link.Label)
	return stamp(message, scope)
}
