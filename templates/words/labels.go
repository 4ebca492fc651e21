package words

import "strings"

// Labelled returns the language for a reader who knows things by their labels. A placeholder such as {0:source}
// says what kind of id its argument is, and label gives what is shown in its place. Any other language shows the id.
func (l *Language) Labelled(label func(kind, id string) string) *Language {
	return &Language{tag: l.tag, localizer: l.localizer, plain: l.plain, service: l.service, label: label}
}

// labels takes one id, or several with commas between them.
func (l *Language) labels(kind, ids string) string {
	if l.label == nil {
		return ids
	}
	labels := strings.Split(ids, ", ")
	for i, id := range labels {
		labels[i] = l.label(kind, id)
	}
	return strings.Join(labels, ", ")
}
