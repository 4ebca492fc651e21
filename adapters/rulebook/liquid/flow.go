package liquid

import (
	"cmp"
	"errors"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// branch is a body with the test that leads to it.
type branch struct {
	test expression
	body statement
}

func firstThatHolds(branches []branch) statement {
	return func(r *Run) error {
		for _, next := range branches {
			holds, err := r.holds(next.test)
			if err != nil {
				return err
			}
			if holds {
				return next.body(r)
			}
		}
		return nil
	}
}

// clauses compiles a block's elsif, when and else parts.
func (c *compiler) clauses(block *node, compileTest func(*reader) (expression, error)) []branch {
	branches := make([]branch, len(block.clauses))
	for i, clause := range block.clauses {
		p, test := c.read(clause.text), constant(value.Boolean(true), value.BooleanType)
		var err error
		switch {
		case clause.name != "else":
			test, err = compileTest(p)
		case p.peek() == "if":
			err = domain.Because("liquid.elsif")
		case i < len(block.clauses)-1:
			err = domain.Because("liquid.else_last")
		}
		c.note(clause, cmp.Or(err, p.end()))
		steps := 1 + len(p.words)
		branches[i] = branch{body: c.sequence(clause.body), test: expression{eval: func(r *Run) (value.Value, error) {
			if err := r.budget.Step(steps); err != nil {
				return nil, err
			}
			return test.eval(r)
		}}}
	}
	return branches
}

func (p *reader) branches(block *node) (statement, error) {
	test, err := p.condition()
	if err == nil && block.name == "unless" {
		test, err = compare(test, "==", constant(nil, noValue))
	}
	first := branch{test, p.sequence(block.body)}
	return firstThatHolds(append([]branch{first}, p.clauses(block, (*reader).condition)...)), err
}

func (p *reader) cases(block *node) (statement, error) {
	subject, err := p.filtered()
	if err != nil {
		return nil, err
	}
	slot := p.slots
	p.slots++
	held := expression{Type: subject.Type, eval: func(r *Run) (value.Value, error) { return r.slots[slot], nil }}
	choose := firstThatHolds(p.clauses(block, func(when *reader) (expression, error) { return when.oneOf(held) }))
	return func(r *Run) (err error) {
		if r.slots[slot], err = subject.eval(r); err != nil {
			return err
		}
		return choose(r)
	}, nil
}

// oneOf is the values of a `when`.
func (p *reader) oneOf(subject expression) (expression, error) {
	option, err := p.operand()
	if err != nil {
		return expression{}, err
	}
	same, err := compare(subject, "==", option)
	if err != nil || !p.accept(",") && !p.accept("or") {
		return same, err
	}
	rest, err := p.oneOf(subject)
	return connect(same, true, rest), err
}

const forloop = "forloop"

// loopState is the `forloop` variable.
type loopState struct {
	Index   int  `json:"index" doc:"The round, from 1"`
	Index0  int  `json:"index0" doc:"The round, from 0"`
	Rindex  int  `json:"rindex" doc:"Rounds left, with this one"`
	Rindex0 int  `json:"rindex0" doc:"Rounds left after this one"`
	Length  int  `json:"length" doc:"How many rounds there are"`
	First   bool `json:"first" doc:"Whether this is the first round"`
	Last    bool `json:"last" doc:"Whether this is the last round"`
}

var (
	loopType = value.RecordType[loopState]()

	errBreak    = errors.New("break")
	errContinue = errors.New("continue")
)

// roundSteps is what a round costs even with an empty body.
const roundSteps = 4

func (p *reader) loop(block *node) (statement, error) {
	name, err := p.name()
	if err != nil {
		return nil, err
	}
	if err := p.expect("in"); err != nil {
		return nil, err
	}
	list, err := p.loopList()
	if err != nil {
		return nil, err
	}

	elementSlot, stateSlot := p.slots, p.slots+1
	p.slots += 2
	leaveElement := p.shadow(name, local{elementOf(list.Type), elementSlot})
	leaveState := p.shadow(forloop, local{loopType, stateSlot})
	p.loops++
	body := p.sequence(block.body)
	p.loops--
	leaveState()
	leaveElement()
	otherwise := firstThatHolds(p.clauses(block, (*reader).condition))

	return func(r *Run) error {
		found, err := list.eval(r)
		if err != nil {
			return err
		}
		elements, _ := found.(value.List)
		if elements.Len == 0 {
			return otherwise(r)
		}
		var state loopState
		r.slots[stateSlot] = value.Read(loopType, &state)
		align := r.out.alignRounds()
		for i := range elements.Len {
			align()
			if err := r.budget.Step(roundSteps); err != nil {
				return err
			}
			left := elements.Len - i
			state = loopState{Index: i + 1, Index0: i, Rindex: left, Rindex0: left - 1, Length: elements.Len, First: i == 0, Last: left == 1}
			r.slots[elementSlot] = elements.At(i)
			switch err := body(r); {
			case errors.Is(err, errBreak):
				return nil
			case err != nil && !errors.Is(err, errContinue):
				return err
			}
		}
		return nil
	}, nil
}

// shadow gives a name another meaning until leave is called.
func (c *compiler) shadow(name string, inner local) (leave func()) {
	outer, known := c.locals[name]
	c.locals[name] = inner
	return func() {
		delete(c.locals, name)
		if known {
			c.locals[name] = outer
		}
	}
}

// loopList is what a loop goes through, with offset, limit and reversed applied in that order.
func (p *reader) loopList() (expression, error) {
	start := p.next
	list, err := p.filtered()
	if err != nil {
		return expression{}, err
	}
	if !fits(list.Type, value.KindList) {
		return expression{}, domain.Because("variable.not_list", p.since(start), list.Kind.Phrase())
	}
	bounds, reversed := map[string]expression{}, false
	for p.accept(","); p.peek() != ""; p.accept(",") {
		option := p.peek()
		if p.accept("reversed") {
			reversed = true
			continue
		}
		if !p.accept("limit") && !p.accept("offset") || !p.accept(":") {
			return expression{}, p.unexpected(domain.Because("liquid.loop_option"))
		}
		if bounds[option], err = p.operand(); err != nil {
			return expression{}, err
		}
		if !fits(bounds[option].Type, value.KindNumber) {
			return expression{}, domain.Because("liquid.needs_number", option)
		}
	}
	for _, option := range []string{"offset", "limit"} {
		if bound, ok := bounds[option]; ok {
			list = pair(list.Type, list, bound, func(_ *Run, found, by value.Value) (value.Value, error) {
				count, err := value.Whole(by)
				elements, _ := found.(value.List)
				count = min(max(count, 0), elements.Len)
				if option == "limit" {
					return value.List{Len: count, At: elements.At}, err
				}
				return value.List{Len: elements.Len - count, At: func(i int) value.Value { return elements.At(count + i) }}, err
			})
		}
	}
	if reversed {
		return applied("reverse", list, nil)
	}
	return list, nil
}

func (p *reader) loopTag(name string) (statement, error) {
	switch name {
	case "break":
		return func(*Run) error { return errBreak }, nil
	case "continue":
		return func(*Run) error { return errContinue }, nil
	}
	options, err := p.operands()
	slot := p.slots
	p.slots++
	return func(r *Run) error {
		turn, _ := value.Whole(r.slots[slot])
		r.slots[slot] = value.Int((turn + 1) % len(options))
		found, err := options[turn].eval(r)
		if err != nil {
			return err
		}
		return r.writeValue(found)
	}, err
}
