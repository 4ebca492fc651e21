// Package liquid checks and renders the parts of a message.
//
// The parser and the plain text filters are osteele/liquid's. The tree is typed
// and run here, because the library's renderer cannot be stopped on a budget,
// computes with floats, and does not know which text it has escaped already.
package liquid

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/osteele/liquid/parser"
	"github.com/osteele/liquid/render"
	"github.com/osteele/liquid/tags"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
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

// lineError is a mistake or a failure at a line of the template. It never quotes a shop's data.
type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }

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

var libraryPreamble = regexp.MustCompile(`^Liquid error( \(line \d+\))?: (syntax error in ".*" in )?`)

func parse(source string) (root *parser.ASTSeq, err error) {
	start := parser.SourceLoc{LineNo: 1}
	defer func() {
		// The library's lexer panics on such input.
		if recover() != nil {
			err = errors.New("a number in {{ }} is too long, or a name there has a sign such as a curly quote")
		}
	}()
	tree, failure := grammar.Parse(source, start)
	if failure != nil {
		message := libraryPreamble.ReplaceAllString(failure.Error(), "")
		if strings.HasPrefix(message, "{{") {
			message = "`" + message + "` cannot be read; write it like {{ order.total | money }}"
		}
		return nil, &lineError{failure.LineNumber(), errors.New(message)}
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
	return &lineError{open.SourceLoc.LineNo, fmt.Errorf("unterminated %q block", open.Name)}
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
