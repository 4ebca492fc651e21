// Package liquid checks and renders the parts of a message.
//
// The plain text filters are osteele/liquid's. Templates are read, typed and run
// here, because that library refuses some valid Liquid, cannot be stopped on a budget,
// computes with floats, and does not know which text it has escaped already.
package liquid

import (
	"strings"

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
	c := compiler{schema: schema, locals: map[string]local{}}
	return c.compile(source)
}

func (c *compiler) compile(source string) (*Template, []error) {
	nodes, err := parse(strings.ReplaceAll(source, "\r\n", "\n"))
	if err != nil {
		return nil, []error{err}
	}
	body := c.sequence(nodes)
	if len(c.mistakes) > 0 {
		return nil, c.mistakes[:min(len(c.mistakes), maxMistakes)]
	}
	return &Template{source: source, body: body, slots: c.slots}, nil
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
