package rulebook

import (
	"fmt"
	"io/fs"

	"github.com/goccy/go-yaml"

	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

// localized is a text in every language. In a file it is one string for all, or one for each.
type localized map[domain.Language]string

// UnmarshalYAML reads either form, and refuses a text that lacks a language.
func (l *localized) UnmarshalYAML(unmarshal func(any) error) error {
	texts := map[domain.Language]string{}
	var forAll string
	single := unmarshal(&texts) != nil
	if single {
		if err := unmarshal(&forAll); err != nil {
			return err
		}
	}
	*l = localized{}
	for _, language := range domain.Languages() {
		if !single && texts[language] == "" {
			return fmt.Errorf("the text %v lacks the language %s", texts, language)
		}
		(*l)[language] = texts[language] + forAll
	}
	return nil
}

// messageFile is a message as the embedded files hold it.
type messageFile struct {
	Title  localized `yaml:"title"`
	Body   localized `yaml:"body"`
	Fields []struct {
		Name  localized `yaml:"name"`
		Value localized `yaml:"value"`
	} `yaml:"fields"`
	Link  localized `yaml:"link"`
	Color localized `yaml:"color"`
}

var phraseReference = lazyregexp.New(`<<\w+>>`)

// expand replaces each <<name>> by its phrase and <<kind>> by the event's variable.
// An unknown or circular one stays as it is, which the golden messages show.
func expand(text localized, language domain.Language, kind domain.Kind) string {
	const deepest = 5
	expanded := text[language]
	for range deepest {
		expanded = phraseReference.ReplaceAllStringFunc(expanded, func(reference string) string {
			name := reference[2 : len(reference)-2]
			if name == "kind" {
				return string(kind)
			}
			return words.In(language).Or("phrase."+name, reference)
		})
	}
	return expanded
}

// source writes a file's message out as an owner would have written it.
func (file messageFile) source(language domain.Language, kind domain.Kind) domain.MessageTemplate {
	say := func(text localized) string { return expand(text, language, kind) }
	message := domain.MessageTemplate{Title: say(file.Title), Body: say(file.Body), Link: say(file.Link), Color: say(file.Color)}
	for _, field := range file.Fields {
		message.Fields = append(message.Fields, domain.Field{Name: say(field.Name), Value: say(field.Value)})
	}
	return message
}

// readFile decodes an embedded file, refusing unknown keys. The tests read every file, so it cannot fail in a release.
func readFile[T any](files fs.FS, path string) (content T) {
	text, err := fs.ReadFile(files, path)
	if err == nil {
		err = yaml.UnmarshalWithOptions(text, &content, yaml.Strict())
	}
	if err != nil {
		panic(fmt.Sprintf("templates/%s: %v", path, err))
	}
	return content
}

func filesIn(files fs.FS, folder string) []string {
	paths, _ := fs.Glob(files, folder+"/*.yaml") // fails only for a malformed pattern
	return paths
}
