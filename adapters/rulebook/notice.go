package rulebook

import (
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// noticeFacts is the variable `notice` of Notify's own messages.
type noticeFacts struct {
	About  string `json:"about" doc:"The destination or source"`
	Reason string `json:"reason" doc:"What the fault means"`
	Detail string `json:"detail" doc:"The fault's specifics"`
	Count  int    `json:"count" doc:"How many"`
	URL    string `json:"url" doc:"Where to go"`
}

var noticeType = value.RecordType[noticeFacts]()

// Notice writes one of Notify's own messages.
func (b *Rulebook) Notice(notice domain.Notice, shop domain.Locale) domain.Message {
	shop = usable(shop)
	name := noticeMessage + "." + string(notice.Kind)
	facts := noticeFacts{
		About: notice.About, Reason: notice.Fault.Reason().In(shop.Language), Detail: notice.Detail.In(shop.Language),
		Count: notice.Count, URL: notice.URL,
	}
	event := domain.Event{Name: domain.EventName(name), At: notice.At}
	scope := &variables.Scope{Event: event, Locale: shop, Extra: value.Read(noticeType, &facts)}
	return stamp(b.builtIn(name, shop.Language).render(scope), scope)
}
