package words

import (
	"strings"
	"sync"
)

// OwnName is how the catalogue's texts name the service. An operator may give it another.
const OwnName = "Notify"

// brandedSuffix marks the variant of an entry for a service with another name. An entry
// needs one if it quotes a command or a variable of the operator's, which cannot be renamed.
const brandedSuffix = ".branded"

// Named returns the language as a service of that name speaks it. Arguments are never renamed. An empty name changes nothing.
func (l *Language) Named(service string) *Language {
	if service == "" || service == OwnName {
		return l
	}
	named, known := l.named.Load(service)
	if !known {
		named, _ = l.named.LoadOrStore(service, &Language{tag: l.tag, localizer: l.localizer, plain: new(sync.Map), service: service})
	}
	return named.(*Language)
}

// Rename puts the service's name into one of Notify's own texts. It is not for a text that holds anything a user wrote.
func (l *Language) Rename(own string) string {
	if l.service == "" {
		return own
	}
	return strings.ReplaceAll(own, OwnName, l.service)
}

// variant is the id under which this language finds an entry.
func (l *Language) variant(id string) string {
	if l.service != "" && Has(id+brandedSuffix) {
		return id + brandedSuffix
	}
	return id
}
