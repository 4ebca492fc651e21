package liquid

import (
	"cmp"
	"errors"
	"strings"
	"unicode"

	"github.com/osteele/liquid/parser"

	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

type statement func(*Run) error

type compiler struct {
	schema variables.Schema
	// locals are the template's own variables, as far as it has been read.
	locals   map[string]local
	slots    int
	loops    int
	mistakes []error
}

type local struct {
	*value.Type
	slot int
}

var knownTags = strings.Fields("if elsif else endif unless endunless case when endcase for endfor break continue cycle " +
	"assign capture endcapture comment endcomment raw endraw")

func (c *compiler) note(token parser.Token, err error) {
	if err != nil {
		c.mistakes = append(c.mistakes, atLine(token.SourceLoc.LineNo, err))
	}
}

func (c *compiler) sequence(nodes []parser.ASTNode) statement {
	var statements []statement
	for i, node := range nodes {
		switch node := node.(type) {
		case *parser.ASTText:
			statements = append(statements, c.text(node.Token, trims(nodes, i-1, parser.Right), trims(nodes, i+1, parser.Left)))
		case *parser.ASTRaw:
			text := strings.Join(node.Slices, "")
			statements = append(statements, func(r *Run) error { return cmp.Or(r.budget.Step(1), r.writeOwn(text)) })
		case *parser.ASTObject:
			statements = append(statements, c.metered(node.Token, (*reader).object))
		case *parser.ASTTag:
			statements = append(statements, c.metered(node.Token, func(p *reader) (statement, error) { return p.tag(node.Name) }))
		case *parser.ASTBlock:
			statements = append(statements, c.metered(node.Token, func(p *reader) (statement, error) { return p.block(node) }))
		}
	}
	return func(r *Run) error {
		for _, next := range statements {
			if err := next(r); err != nil {
				return err
			}
		}
		return nil
	}
}

func trims(nodes []parser.ASTNode, i int, direction parser.TrimDirection) bool {
	if i < 0 || i >= len(nodes) {
		return false
	}
	trim, ok := nodes[i].(*parser.ASTTrim)
	return ok && trim.TrimDirection == direction
}

func (c *compiler) text(token parser.Token, trimStart, trimEnd bool) statement {
	text := token.Source
	for _, opening := range []string{"{{", "{%"} {
		if before, _, found := strings.Cut(text, opening); found {
			at := token
			at.SourceLoc.LineNo += strings.Count(before, "\n")
			c.note(at, domain.Because("liquid.unclosed", opening))
		}
	}
	if trimStart {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	if trimEnd {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
	}
	return located(token, 1, func(r *Run) error { return r.writeOwn(text) })
}

// metered compiles a tag, which then costs a step for each of its words.
func (c *compiler) metered(token parser.Token, compile func(*reader) (statement, error)) statement {
	p := c.read(token.Args)
	run, err := compile(p)
	if err == nil {
		err = p.end()
	}
	c.note(token, err)
	return located(token, 1+len(p.words), run)
}

// located charges a statement its steps, and adds its line to an error.
func located(token parser.Token, steps int, run statement) statement {
	line := token.SourceLoc.LineNo
	return func(r *Run) error {
		err := r.budget.Step(steps)
		if err == nil {
			err = run(r)
		}
		if err == nil {
			return nil
		}
		if errors.Is(err, errBreak) || errors.Is(err, errContinue) || domain.ReasonOf(err).Code == "liquid.line" {
			return err
		}
		return atLine(line, err)
	}
}

func (p *reader) object() (statement, error) {
	shown, err := p.condition()
	if err != nil {
		return nil, err
	}
	if err := showable(shown.Type, domain.Verbatim(p.since(0))); err != nil {
		return nil, err
	}
	return func(r *Run) error {
		found, err := shown.eval(r)
		if err != nil {
			return err
		}
		return r.writeValue(found)
	}, nil
}

func showable(t *value.Type, path domain.Reason) error {
	switch {
	case t.Kind == value.KindRecord:
		return domain.Because("liquid.group", path, strings.Join(t.Names(), ", "))
	case t.Kind == value.KindList && t.Element.Kind == value.KindRecord:
		return domain.Because("liquid.list_of_groups", path)
	default:
		return nil
	}
}

func (p *reader) tag(name string) (statement, error) {
	switch name {
	case "assign":
		return p.assign()
	case "break", "continue", "cycle":
		if p.loops == 0 {
			return nil, domain.Because("liquid.outside_loop", name)
		}
		return p.loopTag(name)
	case "include", "render":
		return nil, domain.Because("liquid.include", name)
	default:
		return nil, domain.Because("liquid.unknown_tag", name, domain.DidYouMean(name, knownTags))
	}
}

func (p *reader) block(node *parser.ASTBlock) (statement, error) {
	switch node.Name {
	case "if", "unless":
		return p.branches(node)
	case "case":
		return p.cases(node)
	case "for":
		return p.loop(node)
	case "capture":
		return p.capture(node)
	default:
		return p.tag(node.Name)
	}
}

// declare gives a name a slot. A name that is set to different kinds of value is checked only when it runs.
func (c *compiler) declare(name string, t *value.Type) (int, error) {
	own, known := c.locals[name]
	if known {
		own.Type = merged(own.Type, t)
	} else {
		own = local{t, c.slots}
		c.slots++
	}
	c.locals[name] = own
	if _, err := c.schema.Lookup(name); err == nil || name == forloop {
		return own.slot, domain.Because("liquid.name_taken", name)
	}
	return own.slot, nil
}

func merged(a, b *value.Type) *value.Type {
	switch {
	case a == b, a.Kind == b.Kind && a.Kind.Ordered():
		return a
	case a.Kind == value.KindList && b.Kind == value.KindList:
		return value.ListType(merged(a.Element, b.Element))
	default:
		return value.UnknownType
	}
}

func (p *reader) assign() (statement, error) {
	name, err := p.name()
	if err != nil {
		return nil, err
	}
	if err := p.expect("="); err != nil {
		return nil, err
	}
	assigned, err := p.condition()
	// After a mistake the name is declared all the same, so that it is reported once.
	if err != nil || assigned.Type == noValue {
		assigned.Type = value.UnknownType
	}
	slot, nameErr := p.declare(name, assigned.Type)
	return func(r *Run) (err error) {
		r.slots[slot], err = assigned.eval(r)
		return err
	}, cmp.Or(err, nameErr)
}

func (p *reader) capture(node *parser.ASTBlock) (statement, error) {
	name, err := p.name()
	if err != nil {
		return nil, err
	}
	body := p.sequence(node.Body)
	slot, err := p.declare(name, value.TextType)
	return func(r *Run) error {
		outer := r.out
		inner := output{wantsPlain: true, wantsMarkdown: outer.wantsMarkdown, capturing: true}
		r.out = &inner
		err := body(r)
		r.out, r.slots[slot] = outer, captured{plain: string(inner.plain), markdown: string(inner.markdown)}
		return err
	}, err
}
