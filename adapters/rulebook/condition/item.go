package condition

import (
	"errors"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// Selection is a checked condition on one element of a list, such as `.sku == "A"`. It is safe for concurrent use.
type Selection struct {
	each  term
	steps int
}

// CompileSelection checks a condition in which `.name` is a part of the element.
func CompileSelection(source string, element *value.Type, schema variables.Schema) (*Selection, error) {
	if utf8.RuneCountInString(source) > maxLength {
		return nil, domain.Because("condition.max_length", maxLength)
	}
	node, err := parsePredicate(source)
	if err != nil {
		return nil, syntaxError(source, err)
	}
	compiler := compiler{source: []rune(source), schema: schema, element: element}
	each, err := compiler.typed(&node, value.KindBoolean)
	if err != nil {
		return nil, err
	}
	return &Selection{each, compiler.parts}, nil
}

// parsePredicate wraps the source in a call, the only place where the parser reads `.name`.
// Positions in the tree and in an error are those of the source alone.
func parsePredicate(source string) (ast.Node, error) {
	const opening = "any(_, "
	unwrap := shift{by: len(opening), end: utf8.RuneCountInString(source), moved: map[ast.Node]bool{}}
	tree, err := parser.Parse(opening + source + "\n)")
	if located, ok := errors.AsType[*file.Error](err); ok {
		located.Location = unwrap.location(located.Location)
		if located.From == unwrap.end {
			located.Message = "unexpected end"
		}
	}
	if err != nil {
		return nil, err
	}
	if call, ok := tree.Node.(*ast.BuiltinNode); ok && len(call.Arguments) == 2 {
		if predicate, ok := call.Arguments[1].(*ast.PredicateNode); ok {
			ast.Walk(&predicate.Node, &unwrap)
			return predicate.Node, nil
		}
	}
	return nil, &file.Error{Message: "unmatched bracket"}
}

// shift moves the positions of the nodes that it visits back, each once: `a < b < c` shares b.
type shift struct {
	by, end int
	moved   map[ast.Node]bool
}

func (s *shift) location(at file.Location) file.Location {
	return file.Location{From: min(max(at.From-s.by, 0), s.end), To: min(max(at.To-s.by, 0), s.end)}
}

func (s *shift) Visit(node *ast.Node) {
	if !s.moved[*node] {
		s.moved[*node] = true
		(*node).SetLocation(s.location((*node).Location()))
	}
}

// Pick returns the positions of the elements that meet the condition. It fails if that cannot be told of one.
func (s *Selection) Pick(list value.List, scope *variables.Scope) (picked []int, err error) {
	defer func() {
		if recover() != nil {
			picked, err = nil, value.ErrInternal
		}
	}()
	r := run{scope: scope, budget: value.Budget{Shared: scope.Effort}}
	for i := range list.Len {
		if err := r.budget.Step(s.steps); err != nil {
			return nil, err
		}
		r.element = list.At(i)
		holds, err := s.each.eval(&r)
		if err != nil {
			return nil, err
		}
		if holds == value.Boolean(true) {
			picked = append(picked, i)
		}
	}
	return picked, nil
}
