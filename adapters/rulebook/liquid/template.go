// Package liquid checks and renders the parts of a message.
//
// The parser and the plain text filters are osteele/liquid's. The tree is typed
// and run here, because the library's renderer cannot be stopped on a budget,
// computes with floats, and does not know which text it has escaped already.
package liquid

import (
	"regexp"
	"strings"

	"github.com/osteele/liquid/parser"
	"github.com/osteele/liquid/render"
	"github.com/osteele/liquid/tags"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// The limits beside the budget of steps and memory.
const (
	// maxOutput is the most bytes that all parts of one message yield together.
	maxOutput = 1 << 20
	// maxValue is where a shop's text is cut, in bytes, so that no note is too long to render.
	maxValue = 32 << 10

	maxMistakes = 10
)

// grammar is used only to parse, so none of its tags ever runs.
var grammar = func() render.Config {
	config := render.NewConfig()
	tags.AddStandardTags(&config)
	return config
}()

// Template is a checked template. It is safe for concurrent use.
type Template struct {
	source string
	body   statement
	slots  int
}

// Source returns the template as it was written.
func (t *Template) Source() string { return t.source }

// atLine places a mistake or a failure at a line of the template. The cause never quotes a shop's data.
func atLine(line int, cause error) error { return domain.Because("liquid.line", line, cause) }

// Compile checks a template against the variables that it may use, and lists its mistakes.
// The caller bounds its length.
func Compile(source string, schema variables.Schema) (*Template, []error) {
	root, err := parse(strings.ReplaceAll(source, "\r\n", "\n"))
	if err != nil {
		return nil, []error{err}
	}
	compiler := compiler{schema: schema, locals: map[string]local{}}
	body := compiler.sequence(root.Children)
	if len(compiler.mistakes) > 0 {
		return nil, compiler.mistakes[:min(len(compiler.mistakes), maxMistakes)]
	}
	return &Template{source: source, body: body, slots: compiler.slots}, nil
}

// The library's errors have no codes, so they can be told apart only by their text.
var (
	libraryPreamble   = regexp.MustCompile(`^Liquid error( \(line \d+\))?: (syntax error in ".*" in )?`)
	libraryUnclosed   = regexp.MustCompile(`(?s)^unterminated "(\w+)" block(.*)`)
	libraryOutOfBlock = regexp.MustCompile(`(?s)^(\w+) not inside (.*)`)
)

func explain(failure error) error {
	message := libraryPreamble.ReplaceAllString(failure.Error(), "")
	if match := libraryUnclosed.FindStringSubmatch(message); match != nil {
		return domain.Because("liquid.unterminated", match[1], match[2])
	}
	if match := libraryOutOfBlock.FindStringSubmatch(message); match != nil {
		return domain.Because("liquid.out_of_block", match[1], match[2])
	}
	if strings.HasPrefix(message, "{{") {
		return domain.Because("liquid.unreadable", message)
	}
	return domain.Verbatim(message)
}

func parse(source string) (root *parser.ASTSeq, err error) {
	start := parser.SourceLoc{LineNo: 1}
	defer func() {
		// The library's lexer panics on such input.
		if recover() != nil {
			err = domain.Because("liquid.odd_sign")
		}
	}()
	tree, failure := grammar.Parse(source, start)
	if failure != nil {
		return nil, atLine(failure.LineNumber(), explain(failure))
	}
	return tree.(*parser.ASTSeq), unterminated(parser.Scan(source, start, nil))
}

// unterminated finds a comment or raw block that would silently swallow the rest of the template.
func unterminated(tokens []parser.Token) error {
	var open *parser.Token
	for i, token := range tokens {
		switch {
		case open == nil && (token.Name == "comment" || token.Name == "raw"):
			open = &tokens[i]
		case open != nil && token.Name == "end"+open.Name:
			open = nil
		}
	}
	if open == nil {
		return nil
	}
	return atLine(open.SourceLoc.LineNo, domain.Because("liquid.unterminated", open.Name, ""))
}

// Run renders the parts of one message, on one budget.
type Run struct {
	scope   *variables.Scope
	style   *locale.Style
	budget  value.Budget
	written int

	out   *output
	slots []value.Value
}

// NewRun starts a message.
func NewRun(scope *variables.Scope) *Run {
	return &Run{scope: scope, budget: value.Budget{Shared: scope.Effort}, style: locale.For(scope.Locale.Language)}
}

// Text renders plain text. No template yields nothing.
func (r *Run) Text(template *Template) (string, error) {
	out := output{wantsPlain: true}
	err := r.render(template, &out)
	return string(out.plain), err
}

// Markdown renders the template's own text as it is, and every value escaped.
func (r *Run) Markdown(template *Template) (string, error) {
	out := output{wantsMarkdown: true}
	err := r.render(template, &out)
	return string(out.markdown), err
}

func (r *Run) render(template *Template, out *output) (err error) {
	if template == nil {
		return nil
	}
	defer func() {
		if recover() != nil {
			err = value.ErrInternal
		}
	}()
	r.out, r.slots = out, make([]value.Value, template.slots)
	return template.body(r)
}
