package liquid

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

type statement func(*Run) error

type compiler struct {
	schema variables.Schema
	// locals are the template's own variables, as far as it has been read.
	locals      map[string]local
	slots       int
	loops       int
	mistakes    []error
	unknownTags []string
}

type local struct {
	*value.Type
	slot int
}

var knownTags = strings.Fields("if elsif else endif unless endunless case when endcase for endfor break continue cycle " +
	"assign capture endcapture comment endcomment raw endraw")

func (c *compiler) note(at *node, err error) {
	if err != nil {
		c.mistakes = append(c.mistakes, atLine(at.line, err))
	}
}

func (c *compiler) sequence(nodes []*node) statement {
	var statements []statement
	for _, next := range nodes {
		switch {
		case next.name == "comment":
		case next.kind == textNode, next.name == "raw":
			statements = append(statements, located(next, 1, func(r *Run) error { return r.writeOwn(next.text) }))
		case next.kind == outputNode:
			statements = append(statements, c.metered(next, func(p *reader) (statement, error) { return p.object(next.text) }))
		default:
			statements = append(statements, c.metered(next, func(p *reader) (statement, error) { return p.tag(next) }))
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

// metered compiles a tag, which then costs a step for each of its words.
func (c *compiler) metered(at *node, compile func(*reader) (statement, error)) statement {
	p := c.read(at.text)
	run, err := compile(p)
	if err == nil {
		err = p.end()
	}
	if err != nil && (slices.Contains(p.words, "{") || slices.Contains(p.words, "}")) { // it ran on into the next tag
		err = domain.Because("liquid.unclosed", map[nodeKind]string{outputNode: "{{", tagNode: "{%"}[at.kind])
	}
	c.note(at, err)
	return located(at, 1+len(p.words), run)
}

// located charges a statement its steps, and adds its line to an error.
func located(at *node, steps int, run statement) statement {
	line := at.line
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

func (p *reader) object(source string) (statement, error) {
	shown, err := p.condition()
	if err != nil {
		return nil, err
	}
	if p.peek() != "" {
		return nil, domain.Because("liquid.unreadable", "{{ "+source+" }}")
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

func (p *reader) tag(tag *node) (statement, error) {
	switch name := tag.name; name {
	case "if", "unless":
		return p.branches(tag)
	case "case":
		return p.cases(tag)
	case "for":
		return p.loop(tag)
	case "capture":
		return p.capture(tag)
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
		if start, ends := strings.CutPrefix(name, "end"); ends && slices.Contains(p.unknownTags, start) {
			return nil, nil // one mistake is reported once
		}
		p.unknownTags = append(p.unknownTags, name)
		return nil, domain.Because("liquid.unknown_tag", name, domain.DidYouMean(name, knownTags))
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
		value.LoseSight(a, b)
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

func (p *reader) capture(block *node) (statement, error) {
	name, err := p.name()
	if err != nil {
		return nil, err
	}
	body := p.sequence(block.body)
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
