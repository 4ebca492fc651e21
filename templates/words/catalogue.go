// Package words is the catalogue of all that Notify says, in Czech, Slovak and English.
// Messages, the console and mail share it. ../README.md describes its files.
package words

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed *.yaml
var files embed.FS

// catalogue parses an entry when it is first asked for. Parsing all of them
// would slow every short command, and keep megabytes that a server seldom needs.
var catalogue = struct {
	sync.RWMutex
	bundle *i18n.Bundle
	// added are the files that adapters brought.
	added []string
	// entries holds the YAML of each id. It is nil until the first look-up.
	entries map[string]string
	loaded  map[string]bool
}{bundle: i18n.NewBundle(language.English), loaded: map[string]bool{}}

// Add joins the content of an adapter's words.yaml to the catalogue. Call it from init.
func Add(file string) {
	catalogue.Lock()
	defer catalogue.Unlock()
	catalogue.added, catalogue.entries = append(catalogue.added, file), nil
}

// Has reports whether the catalogue has an entry.
func Has(id string) bool {
	catalogue.RLock()
	indexed, known, loaded := catalogue.entries != nil, catalogue.entries[id] != "", catalogue.loaded[id]
	catalogue.RUnlock()
	if loaded || indexed && !known {
		return loaded
	}
	return load(id) == nil
}

func load(id string) error {
	catalogue.Lock()
	defer catalogue.Unlock()
	if catalogue.entries == nil {
		catalogue.entries = map[string]string{}
		for _, file := range append(ownFiles(), catalogue.added...) {
			split(file, func(id, entry string) { catalogue.entries[id] = entry })
		}
	}
	messages, err := parse(id, catalogue.entries[id])
	for tag, message := range messages {
		catalogue.bundle.MustAddMessages(tag, message)
		catalogue.loaded[id] = true
	}
	return err
}

func ownFiles() (contents []string) {
	names, _ := fs.Glob(files, "*.yaml") // they are compiled in
	for _, name := range names {
		content, _ := files.ReadFile(name)
		contents = append(contents, string(content))
	}
	return contents
}

// split finds a file's entries without parsing them: each begins at a line that is not indented.
func split(file string, found func(id, entry string)) {
	id, start, end := "", 0, 0
	for line := range strings.Lines(file) {
		if !strings.ContainsAny(line[:1], " #\n") {
			if id != "" {
				found(id, file[start:end])
			}
			id, _, _ = strings.Cut(line, ":")
			start = end + len(id) + 1
		}
		end += len(line)
	}
	if id != "" {
		found(id, file[start:])
	}
}

// parse reads an entry: one text for all languages, or for each language a text or its plural forms.
func parse(id, entry string) (map[language.Tag]*i18n.Message, error) {
	var file struct{ Entry any }
	if err := yaml.Unmarshal([]byte("entry:"+entry), &file); err != nil {
		return nil, fmt.Errorf("%s: %w", id, err)
	}
	messages := map[language.Tag]*i18n.Message{}
	for code, in := range languages {
		text := file.Entry
		if each, ok := text.(map[string]any); ok {
			text = each[code]
		}
		message, err := i18n.NewMessage(text)
		if err != nil || message.Other == "" {
			return nil, fmt.Errorf("%s has no text in %s", id, code)
		}
		message.ID, messages[in.tag] = id, message
	}
	for _, message := range messages {
		cutLike(messages[language.English].Other, &message.One, &message.Few, &message.Many, &message.Other)
	}
	return messages, nil
}
