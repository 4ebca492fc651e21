package shopfile

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

const (
	quoteIt    = "put the whole value in straight quotes: '...'"
	tabIndent  = "the line is indented with a tab; YAML takes only spaces"
	hardSpace  = "the line has a no-break space where YAML needs an ordinary one, as happens when text is copied from a web page; type the spaces again"
	needsSpace = "a key needs a space after its colon: `key: value`"
)

var (
	keyedValue        = regexp.MustCompile(`^ *(?:- +)*[\w-]+: +(\S.*)$`)
	tabIndented       = regexp.MustCompile(`^ *\t\s*[^\s#]`)
	hardIndented      = regexp.MustCompile(`^[ -]*(\w+:)?\x{A0}`)
	unspacedKey       = regexp.MustCompile(`^ *(- +)?[a-z_]+:[^\s/]`)
	unspacedDash      = regexp.MustCompile(`^ *(-[a-z]|[–—•] )`)
	bracketedVariable = regexp.MustCompile(`[\[{].*\$\{`)
	unquotedValue     = regexp.MustCompile("^[@`%|>]|^\".*\"[^\"#]*[^\\s\"#]|^'.*'[^'#]*[^\\s'#]|^\\[.*\\]\\(|^[^\"'\\[{].*:( |$)")
	// textKeys hold free text, in which "#1" or "#{{ order.number }}" is hardly meant as a comment.
	textKeys = []string{"name", "title", "body", "value", "color", "secret", "private_token"}
)

// readYAML parses the text, or lists its mistakes of syntax.
func readYAML(text string) (*node, Mistakes) {
	lines := strings.Split(text, "\n")
	if mistakes := checkTabs(lines); len(mistakes) > 0 {
		return nil, mistakes
	}
	tokens := lexer.Tokenize(text)
	if mistakes := checkLimits(tokens); len(mistakes) > 0 {
		return nil, mistakes
	}
	if mistakes := findSlips(tokens, lines); len(mistakes) > 0 {
		return nil, mistakes
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, Mistakes{explain(err, lines)}
	}
	return rootOf(file)
}

// findSlips finds, at most once a line, text that YAML reads as something its writer did not mean.
func findSlips(tokens token.Tokens, lines []string) Mistakes {
	var slips Mistakes
	anchors := map[string]bool{}
	for _, tk := range tokens {
		if tk.Type == token.AnchorType && tk.Next != nil {
			anchors[tk.Next.Value] = true
		}
		line := tk.Position.Line
		if len(slips) > 0 && slips[len(slips)-1].Line == line {
			continue
		}
		if message := indentSlip(tk, lines); message != "" {
			// What follows wrong indentation is misread, so its slips would be false.
			return append(slips, Mistake{Line: line, Message: message})
		}
		if message := valueSlip(tk, anchors); message != "" {
			slips.add(line, "", "%s", message)
		}
	}
	return slips
}

func indentSlip(tk *token.Token, lines []string) string {
	if previous := tk.Prev; previous != nil &&
		(previous.Position.Line == tk.Position.Line || previous.Type == token.LiteralType || previous.Type == token.FoldedType) {
		return ""
	}
	switch line := lineAt(lines, tk.Position.Line); {
	case tk.Type == token.InvalidType && tabIndented.MatchString(line):
		return tabIndent
	case hardIndented.MatchString(line):
		return hardSpace
	default:
		return ""
	}
}

func valueSlip(tk *token.Token, anchors map[string]bool) string {
	next := tk.Next
	adjoins := next != nil && next.Position.Line == tk.Position.Line
	switch {
	case tk.Type == token.TagType && tk.Value != "!!str":
		return "YAML gives a leading `!` a meaning of its own; " + quoteIt
	case tk.Type == token.AliasType && (!adjoins || !anchors[next.Value]):
		return "YAML reads a leading `*` as a reference, and no `&` above defines it; if it is text, put it in straight quotes, such as \"*\""
	case tk.Type == token.MappingStartType && adjoins && (next.Type == token.MappingStartType || strings.HasPrefix(next.Value, "%")):
		return "YAML gives `{{` and `{%` a meaning of their own here; " + quoteIt
	case tk.Type == token.CommentType && swallowsText(tk):
		return "YAML drops all from ` #` on as a comment; " + quoteIt + ", or put a space after the # of a real comment"
	default:
		return ""
	}
}

// swallowsText recognises `color: #ff0000` and `title: Order #{{ order.number }}`.
func swallowsText(comment *token.Token) bool {
	previous := comment.Prev
	if previous == nil || previous.Position.Line != comment.Position.Line || strings.TrimLeft(comment.Value, " \t") != comment.Value {
		return false
	}
	if previous.Type == token.StringType {
		previous = previous.Prev
	}
	return previous != nil && previous.Type == token.MappingValueType && previous.Prev != nil && slices.Contains(textKeys, previous.Prev.Value)
}

// explain replaces the parser's error, whose text quotes the file and so perhaps a secret.
// The parser has no error codes, so some causes can be told only from that text.
func explain(err error, lines []string) (mistake Mistake) {
	var cause string
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		mistake.Line, cause = located.GetToken().Position.Line, located.GetMessage()
	}
	line := lineAt(lines, mistake.Line)
	switch {
	case tabIndented.MatchString(line):
		mistake.Message = tabIndent
	case strings.HasPrefix(line, "```"):
		mistake.Message = "the ``` lines around a copied example are not part of it; remove them"
	case strings.Contains(cause, "escape"):
		mistake.Message = "a backslash has a meaning of its own inside double quotes; double it, or use single quotes"
	case strings.Contains(cause, "quoted text"):
		mistake.Message = "a quote is never closed; end the value with the same straight quote that it starts with"
	case unspacedKey.MatchString(line):
		mistake.Message = needsSpace
	case unspacedDash.MatchString(line):
		mistake.Message = "an item of a list starts with a plain hyphen and a space: `- id: ...`"
	case bracketedVariable.MatchString(line):
		mistake.Message = "inside [...] or {...}, write a variable in quotes: \"${NAME}\""
	case hasUnquotedValue(line):
		mistake.Message = "the value has a colon, quote or sign that YAML gives a meaning of its own; " + quoteIt
	case strings.ContainsAny(cause, "]}") || strings.Contains(cause, "flow"):
		mistake.Message = "a [ or { on this line or above is not closed, or a comma is missing inside it"
	default:
		mistake.Message = "YAML cannot read this line or the one next to it; write `key: value`, indent it like its neighbours, and close any quote above"
	}
	return mistake
}

// hasUnquotedValue reports whether the line is `key: value` with a value that needs quotes.
func hasUnquotedValue(line string) bool {
	match := keyedValue.FindStringSubmatch(line)
	return match != nil && unquotedValue.MatchString(match[1])
}

func lineAt(lines []string, number int) string {
	if number < 1 || number > len(lines) {
		return ""
	}
	return lines[number-1]
}

// rootOf returns the file's one document.
func rootOf(file *ast.File) (*node, Mistakes) {
	var bodies []ast.Node
	for _, doc := range file.Docs {
		if doc.Body != nil && doc.Body.Type() != ast.DirectiveType {
			bodies = append(bodies, doc.Body)
		}
	}
	switch len(bodies) {
	case 0:
		return nil, Mistakes{{Message: "the file is empty; start it with `shop: ` and the shop's id"}}
	case 1:
		return buildTree(bodies[0])
	default:
		return nil, Mistakes{{Line: lineOf(bodies[1]), Message: "a second document starts here; remove the `---` above, or give each shop a file of its own"}}
	}
}
