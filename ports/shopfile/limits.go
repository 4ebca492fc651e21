package shopfile

import (
	"strings"

	"notify/domain"

	"github.com/goccy/go-yaml/token"
)

// The library needs time or memory that grows with the square of each of these,
// so they are checked before it runs.
const (
	maxTokens    = 150_000
	maxDepth     = 16
	maxEntries   = 1000
	maxKeyLength = 100
	maxLineTabs  = 100
	maxMarkers   = 10
)

// Aliases can make a small file stand for a huge one.
const (
	maxExpandedValues = maxTokens
	maxExpandedBytes  = 4 * MaxSize
)

// level is a list or a set of keys that is still open.
type level struct {
	// column is 0 inside brackets, where indentation means nothing.
	column  int
	entries int
}

// nesting follows how deep and how wide the tokens go.
type nesting struct {
	levels   []level
	brackets int
	// markers counts the lines that start or end a document.
	markers int
}

func checkTabs(lines []string) Mistakes {
	for i, line := range lines {
		if strings.Count(line, "\t") > maxLineTabs {
			return only(i+1, domain.Because("yaml.max_tabs", maxLineTabs))
		}
	}
	return nil
}

func checkLimits(tokens token.Tokens) Mistakes {
	if len(tokens) > maxTokens {
		return only(0, domain.Because("yaml.max_tokens", maxTokens))
	}
	var open nesting
	for _, tk := range tokens {
		open.follow(tk)
		var excess domain.Reason
		switch {
		case open.markers > maxMarkers:
			excess = domain.Because("yaml.max_documents")
		case len(open.levels) > maxDepth:
			excess = domain.Because("yaml.max_depth", maxDepth)
		case len(open.levels) > 0 && open.levels[len(open.levels)-1].entries > maxEntries:
			excess = domain.Because("yaml.max_entries", maxEntries)
		case tk.Type == token.MappingValueType && tk.Prev != nil && len(tk.Prev.Value) > maxKeyLength && startsLine(tk.Prev):
			excess = domain.Because("yaml.max_key_length", maxKeyLength)
		default:
			continue
		}
		return only(tk.Position.Line, excess)
	}
	return nil
}

// startsLine tells a key from a long value that merely has a colon in it.
func startsLine(tk *token.Token) bool {
	return tk.Prev == nil || tk.Prev.Type != token.MappingValueType || tk.Prev.Position.Line != tk.Position.Line
}

func (n *nesting) follow(tk *token.Token) {
	switch kind := tk.Type; {
	case kind == token.DocumentHeaderType || kind == token.DocumentEndType:
		n.markers++
	case kind == token.SequenceStartType || kind == token.MappingStartType:
		n.brackets++
		n.levels = append(n.levels, level{entries: 1})
	case n.brackets == 0 && (kind == token.SequenceEntryType || kind == token.MappingKeyType):
		n.enter(tk.Position.Column)
	case n.brackets == 0 && kind == token.MappingValueType && tk.Prev != nil:
		n.enter(tk.Prev.Position.Column)
	case n.brackets > 0 && (kind == token.SequenceEndType || kind == token.MappingEndType):
		n.brackets--
		n.levels = n.levels[:len(n.levels)-1]
	case n.brackets > 0 && (kind == token.CollectEntryType || kind == token.SequenceEntryType):
		n.levels[len(n.levels)-1].entries++
	}
}

// enter counts an entry of the block that is indented to column.
func (n *nesting) enter(column int) {
	for len(n.levels) > 0 && n.levels[len(n.levels)-1].column > column {
		n.levels = n.levels[:len(n.levels)-1]
	}
	if len(n.levels) == 0 || n.levels[len(n.levels)-1].column < column {
		n.levels = append(n.levels, level{column: column})
	}
	n.levels[len(n.levels)-1].entries++
}
