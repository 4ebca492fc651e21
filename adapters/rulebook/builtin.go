package rulebook

import (
	"cmp"
	"io/fs"
	"sync"

	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// The built-in messages that are not named after an event.
const (
	otherMessage  = "other"
	digestMessage = "digest"
	noticeMessage = "notice" // followed by a dot and the notice's kind
)

type builtInFile struct {
	Message messageFile `yaml:",inline"`
	Label   localized   `yaml:"label"`
	// Counted is the words for a number of such events, parted by " | ".
	Counted localized `yaml:"counted"`
}

type builtInKey struct {
	name     string
	language domain.Language
}

// builtIn is one of Notify's own messages in one language.
type builtIn struct {
	compiled func() (layout, domain.Problems)
	counted  string
}

func readBuiltIns(files fs.FS) map[builtInKey]*builtIn {
	all := map[builtInKey]*builtIn{}
	for _, path := range filesIn(files, "messages") {
		for name, file := range readFile[map[string]builtInFile](files, path) {
			for _, language := range domain.Languages() {
				compile := func() (layout, domain.Problems) { return file.compile(domain.EventName(name), language) }
				all[builtInKey{name, language}] = &builtIn{compiled: sync.OnceValues(compile), counted: file.Counted[language]}
			}
		}
	}
	return all
}

func (f builtInFile) compile(event domain.EventName, language domain.Language) (layout, domain.Problems) {
	schema := variables.For([]domain.EventName{event})
	switch string(event.Kind()) {
	case digestMessage:
		schema = schema.With(digestMessage, digestType)
	case noticeMessage:
		schema = schema.With(noticeMessage, noticeType)
	}
	compiled, problems := compileLayout(f.Message.source(language, event.Kind()), schema)
	compiled.label = expand(f.Label, language, event.Kind())
	return compiled, problems
}

func (b *Rulebook) builtIn(name string, language domain.Language) *builtIn {
	return cmp.Or(b.builtIns()[builtInKey{name, language}], b.builtIns()[builtInKey{otherMessage, language}])
}

// layout leaves the problems to the tests: the files are embedded, so there are none at run time.
func (m *builtIn) layout() layout {
	compiled, _ := m.compiled()
	return compiled
}

// render cannot fail: if the event is too large even for a built-in message, only the title is left.
func (m *builtIn) render(scope *variables.Scope) domain.Message {
	message, err := m.layout().render(scope)
	if err != nil {
		return domain.Message{Title: m.title(scope)}
	}
	return message
}

func (m *builtIn) title(scope *variables.Scope) string {
	message, _ := layout{title: m.layout().title}.render(scope)
	return cmp.Or(message.Title, string(scope.Event.Name), "…")
}
