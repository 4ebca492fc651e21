package rulebook

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"notify/adapters/rulebook/condition"
	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/app/rules"
	"notify/domain"
)

// galleryFile is a ready rule as its file holds it.
type galleryFile struct {
	Position    int                `yaml:"position"`
	Group       string             `yaml:"group"`
	Name        localized          `yaml:"name"`
	Description localized          `yaml:"description"`
	Params      []param            `yaml:"params"`
	Events      []domain.EventName `yaml:"events"`
	When        string             `yaml:"when"`
	Items       string             `yaml:"items"`
	Urgent      bool               `yaml:"urgent"`
	Message     messageFile        `yaml:"message"`

	// Each of these is a value or "params.NAME".
	Wait    string `yaml:"wait"`
	Digest  string `yaml:"digest"`
	At      string `yaml:"at"`
	Silence string `yaml:"silence"`
	// WaitFrom names a time in the detail. If that is later than the event, the wait counts from it.
	WaitFrom string `yaml:"wait_from"`
}

// readyRule is a rule of the gallery. Parameters are bound when it runs, so all who use it share one compiled form.
type readyRule struct {
	galleryFile
	id         string
	paramsType *value.Type
	condition  func() (*condition.Condition, error)
	layouts    map[domain.Language]func() (layout, domain.Problems)
	source     func(domain.Language) domain.MessageTemplate
}

func readGallery(files fs.FS) []*readyRule {
	var gallery []*readyRule
	for _, file := range filesIn(files, "gallery") {
		id := strings.TrimSuffix(path.Base(file), ".yaml")
		gallery = append(gallery, newReadyRule(id, readFile[galleryFile](files, file)))
	}
	shareAmounts(gallery)
	slices.SortStableFunc(gallery, func(a, b *readyRule) int { return cmp.Compare(a.Position, b.Position) })
	return gallery
}

func newReadyRule(id string, file galleryFile) *readyRule {
	ready := &readyRule{
		galleryFile: file, id: id,
		paramsType: &value.Type{Kind: value.KindRecord},
		layouts:    map[domain.Language]func() (layout, domain.Problems){},
	}
	for _, declared := range file.Params {
		ready.paramsType.Fields = append(ready.paramsType.Fields, value.Field{Name: declared.Name, Type: declared.valueType()})
	}
	ready.source = func(language domain.Language) domain.MessageTemplate {
		return file.Message.source(language, file.Events[0].Kind())
	}
	ready.condition = sync.OnceValues(func() (*condition.Condition, error) {
		return condition.Compile(file.When, ready.schema(domain.Judged(file.Events)))
	})
	for _, language := range domain.Languages() {
		ready.layouts[language] = sync.OnceValues(func() (layout, domain.Problems) {
			return compileLayout(ready.source(language), ready.schema(file.Events))
		})
	}
	return ready
}

// schema is the variables of a rule with these events. It also serves a rule without a template.
func (r *readyRule) schema(events []domain.EventName) variables.Schema {
	if r == nil || len(r.Params) == 0 {
		return variables.For(events)
	}
	return variables.For(events).With(variables.Params, r.paramsType)
}

// suits reports whether the events have every entity that the ready rule was written for.
func (r *readyRule) suits(events []domain.EventName) bool {
	for _, own := range r.Events {
		if !slices.ContainsFunc(events, func(event domain.EventName) bool { return event.Kind() == own.Kind() }) {
			return false
		}
	}
	return true
}

func (b *Rulebook) readyRule(id string, problems *domain.Problems) *readyRule {
	var ids []string
	for _, ready := range b.gallery() {
		if ready.id == id {
			return ready
		}
		ids = append(ids, ready.id)
	}
	problems.Add("template", "ready.unknown", id, domain.Choices(id, ids))
	return nil
}

// Gallery lists the ready rules.
func (b *Rulebook) Gallery(language domain.Language) []rules.GalleryRule {
	language = locale.Known(language)
	listed := make([]rules.GalleryRule, len(b.gallery()))
	for i, ready := range b.gallery() {
		listed[i] = rules.GalleryRule{
			ID: ready.id, Group: ready.Group, Name: ready.Name[language], Description: ready.Description[language],
			Events: slices.Clone(ready.Events), Params: make([]rules.Param, len(ready.Params)),
		}
		for j, declared := range ready.Params {
			listed[i].Params[j] = declared.describe(language)
		}
	}
	return listed
}
