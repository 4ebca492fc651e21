package console

import (
	"notify/domain"
)

// knownNames are a shop's names in one language, kept for the rest of the request.
type knownNames struct {
	domain.Names
	// worded keeps what Of has found, since an export asks for each of its lines.
	worded map[domain.NamedPart]string
	// readyClauses has the conditions of the templates that were looked at.
	readyClauses map[string]string
	shop         *domain.Shop
	language     *translator
	// labelled is language with names and labels in place of ids.
	labelled *translator
}

func (r *request) names() *knownNames {
	if r.known == nil || r.known.shop != r.Shop || r.known.language != r.translator {
		r.known = &knownNames{
			worded: map[domain.NamedPart]string{}, readyClauses: map[string]string{}, shop: r.Shop, language: r.translator,
			labelled: &translator{r.Language, r.catalogue.Labelled(r.label)},
		}
		if r.Shop != nil {
			r.nameAsIn(*r.Shop)
		}
	}
	return r.known
}

// Of is that of domain.Names.
func (n *knownNames) Of(part domain.Part, id string) string {
	key := domain.NamedPart{Part: part, ID: id}
	if n.worded[key] == "" {
		n.worded[key] = n.Names.Of(part, id)
	}
	return n.worded[key]
}

// nameAsIn has the rest of the page call parts what the given shop does.
func (r *request) nameAsIn(shop domain.Shop) {
	known, readyNames := r.names(), map[string]string{}
	clear(known.worded)
	known.Names = shop.Names().WithGallery(func(template string) string {
		if len(readyNames) == 0 {
			for _, ready := range r.use.Rulebook.Gallery(r.Language) {
				readyNames[ready.ID] = ready.Name
			}
		}
		return readyNames[template]
	})
}

// label is what an owner calls an id of the kind that a placeholder of the catalogue names.
func (r *request) label(kind, id string) string {
	switch kind {
	case "variable":
		return r.pathName(id)
	case "event":
		return r.eventName(domain.EventName(id))
	case "key":
		return r.keyName(domain.Change{Part: domain.PartDestination}, id)
	}
	return r.names().Of(domain.Part(kind), id)
}

// t and reason hide the translator's, so that whatever a page words has names and labels in place of ids.
func (r *request) t(code string, args ...any) string { return r.names().labelled.t(code, args...) }

func (r *request) reason(reason domain.Reason) string { return r.names().labelled.reason(reason) }

// RuleName is what the owner calls a rule, also one that was removed.
func (r *request) RuleName(id string) string { return r.names().Of(domain.PartRule, id) }

// SourceName is what the owner calls a source, also one that was removed.
func (r *request) SourceName(id string) string { return r.names().Of(domain.PartSource, id) }

// DestinationName is what the owner calls a destination, also one that was removed.
func (r *request) DestinationName(id string) string { return r.names().Of(domain.PartDestination, id) }

// partID is the id of the page's part. A new one gets it from the field "name", once.
func (r *request) partID(part domain.Part, fallback string) string {
	if r.id() != "" {
		return r.id()
	}
	return r.names().NewID(part, r.form.text("name"), fallback)
}
