package shopfile

import (
	"errors"
	"slices"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

var (
	keyedValue        = lazyregexp.New(`^ *(?:- +)*[\w-]+: +(\S.*)$`)
	tabIndented       = lazyregexp.New(`^ *\t\s*[^\s#]`)
	hardIndented      = lazyregexp.New(`^[ -]*(\w+:)?\x{A0}`)
	unspacedKey       = lazyregexp.New(`^ *(- +)?[a-z_]+:[^\s/]`)
	unspacedDash      = lazyregexp.New(`^ *(-[a-z]|[–—•] )`)
	bracketedVariable = lazyregexp.New(`[\[{].*\$\{`)
	quotedText        = lazyregexp.New(`"[^"]*"|'[^']*'`)
	unquotedValue     = lazyregexp.New("^[@`%|>]|^\".*\"[^\"#]*[^\\s\"#]|^'.*'[^'#]*[^\\s'#]|^\\[.*\\]\\(|^[^\"'\\[{].*:( |$)")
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
		return nil, explain(err, lines)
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
		if reason := indentSlip(tk, lines); !reason.IsZero() {
			// What follows wrong indentation is misread, so its slips would be false.
			return append(slips, Mistake{Line: line, Reason: reason})
		}
		if reason := valueSlip(tk, anchors); !reason.IsZero() {
			slips.add(line, "", reason)
		}
	}
	return slips
}

func indentSlip(tk *token.Token, lines []string) domain.Reason {
	if previous := tk.Prev; previous != nil &&
		(previous.Position.Line == tk.Position.Line || previous.Type == token.LiteralType || previous.Type == token.FoldedType) {
		return domain.Reason{}
	}
	switch line := lineAt(lines, tk.Position.Line); {
	case tk.Type == token.InvalidType && tabIndented.MatchString(line):
		return domain.Because("yaml.tab")
	case hardIndented.MatchString(line):
		return domain.Because("yaml.no_break_space")
	default:
		return domain.Reason{}
	}
}

func valueSlip(tk *token.Token, anchors map[string]bool) domain.Reason {
	next := tk.Next
	adjoins := next != nil && next.Position.Line == tk.Position.Line
	switch {
	case tk.Type == token.TagType && tk.Value != "!!str":
		return domain.Because("yaml.leading_sign", "!")
	case tk.Type == token.AliasType && (!adjoins || !anchors[next.Value]):
		return domain.Because("yaml.star")
	case tk.Type == token.MappingStartType && adjoins && (next.Type == token.MappingStartType || strings.HasPrefix(next.Value, "%")):
		return domain.Because("yaml.braces")
	case tk.Type == token.CommentType && swallowsText(tk):
		return domain.Because("yaml.comment")
	default:
		return domain.Reason{}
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
func explain(err error, lines []string) Mistakes {
	var line int
	var cause string
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		line, cause = located.GetToken().Position.Line, located.GetMessage()
	}
	return only(line, syntaxReason(lineAt(lines, line), cause))
}

func syntaxReason(line, cause string) domain.Reason {
	switch {
	case tabIndented.MatchString(line):
		return domain.Because("yaml.tab")
	case strings.HasPrefix(line, "```"):
		return domain.Because("yaml.fence")
	case strings.Contains(cause, "escape"):
		return domain.Because("yaml.backslash")
	case strings.Contains(cause, "quoted text"):
		return domain.Because("yaml.open_quote")
	case unspacedKey.MatchString(line):
		return domain.Because("yaml.space_after_colon")
	case unspacedDash.MatchString(line):
		return domain.Because("yaml.hyphen")
	case bracketedVariable.MatchString(quotedText.ReplaceAllString(line, "")):
		return domain.Because("yaml.variable")
	case hasUnquotedValue(line):
		return domain.Because("yaml.unquoted")
	case strings.ContainsAny(cause, "]}") || strings.Contains(cause, "flow"):
		return domain.Because("yaml.open_bracket")
	default:
		return domain.Because("yaml.unreadable")
	}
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
		return nil, only(0, domain.Because("yaml.empty"))
	case 1:
		return buildTree(bodies[0])
	default:
		return nil, only(lineOf(bodies[1]), domain.Because("yaml.second_document"))
	}
}
