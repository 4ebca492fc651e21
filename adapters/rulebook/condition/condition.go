// Package condition checks and evaluates a rule's `when`.
//
// The syntax and the parser are expr's. The tree is typed and evaluated here,
// because expr's own machine computes with floats, has no third result for
// "unknown", and does not say which part decided.
package condition

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// The size of a condition.
const (
	maxLength = 4000
	maxParts  = 1000
)

// Condition is a checked condition. It is safe for concurrent use.
type Condition struct{ decide evaluator }

type evaluator func(*run) (value.Value, error)

// run is the state of one evaluation.
type run struct {
	scope  *variables.Scope
	budget value.Budget
	// element is what `#` stands for.
	element value.Value
	// seen is what the current clause has read, and reasons the clauses that decide so far.
	seen, reasons []domain.Reason
}

// Compile checks a condition against the variables that it may use.
func Compile(source string, schema variables.Schema) (*Condition, error) {
	if utf8.RuneCountInString(source) > maxLength {
		return nil, domain.Because("condition.max_length", maxLength)
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, syntaxError(source, err)
	}
	compiler := compiler{source: []rune(source), schema: schema}
	decide, err := compiler.clause(&tree.Node)
	if err != nil {
		return nil, err
	}
	return &Condition{decide}, nil
}

// slips are common mistakes of syntax, with what to write instead.
var slips = []struct {
	pattern *lazyregexp.Regexp
	fix     domain.Reason
}{
	{lazyregexp.New(`\{\{`), domain.Because("condition.fix_braces")},
	{lazyregexp.New(`[„“”‚‘’]`), domain.Because("condition.fix_quotes")},
	{lazyregexp.New(`(^|[^=!<>])=([^=]|$)`), domain.Because("condition.fix_equals")},
	{lazyregexp.New(`\d[, \x{a0}]\d`), domain.Because("condition.fix_number")},
	{lazyregexp.New(`\b(AND|OR|NOT)\b`), domain.Because("condition.fix_case")},
}

func syntaxError(source string, err error) error {
	located, ok := errors.AsType[*file.Error](err)
	if !ok {
		return err
	}
	for _, slip := range slips {
		if slip.pattern.MatchString(source) {
			return domain.Because("condition.syntax_fix", located.Message, located.From+1, slip.fix)
		}
	}
	return domain.Because("condition.syntax", located.Message, located.From+1)
}

// Evaluate evaluates the condition for one event.
func (c *Condition) Evaluate(scope *variables.Scope) (evaluation domain.Evaluation) {
	defer func() {
		if recover() != nil {
			evaluation = domain.Evaluation{Result: domain.Unevaluated, Why: value.ErrInternal}
		}
	}()
	r := run{scope: scope, budget: value.Budget{Shared: scope.Effort}}
	holds, err := c.decide(&r)
	switch {
	case err != nil:
		return domain.Evaluation{Result: domain.Unevaluated, Why: domain.ReasonOf(err)}
	case holds == value.Boolean(true):
		return domain.Evaluation{Result: domain.Matched, Why: domain.Join("; ", r.reasons...)}
	default:
		return domain.Evaluation{Result: domain.NotMatched, Why: domain.Join("; ", r.reasons...)}
	}
}

var quotedText = lazyregexp.New(`"(?:[^"\\]|\\.)*"`)

// masked quotes a node without the texts that are written in it. An empty one tells nothing, and stays.
func masked(node ast.Node) string {
	return quotedText.ReplaceAllStringFunc(node.String(), func(text string) string {
		if text == `""` {
			return text
		}
		return `"…"`
	})
}

// clause compiles the outer and/or structure, whose members a verdict's reason quotes.
func (c *compiler) clause(node *ast.Node) (evaluator, error) {
	if binary, ok := (*node).(*ast.BinaryNode); ok && isConnective(binary.Operator) {
		return connect(binary, c.clause)
	}
	if unary, ok := (*node).(*ast.UnaryNode); ok && isNegation(unary.Operator) {
		if inner, ok := unary.Node.(*ast.BinaryNode); ok && isConnective(inner.Operator) {
			operand, err := c.clause(&unary.Node)
			return negate(operand), err
		}
	}

	c.personal = false
	test, err := c.boolean(node)
	if err != nil {
		return nil, err
	}
	quote := (*node).String()
	if c.personal { // what a name or note is compared with is as personal as they are
		quote = masked(*node)
	}
	return explained(quote, test), nil
}

// explained adds a clause's result, and the values that it read, to the run's reasons.
func explained(quote string, test evaluator) evaluator {
	ifTrue, ifFalse := domain.Because(domain.ClauseTrue, quote), domain.Because(domain.ClauseFalse, quote)
	return func(r *run) (value.Value, error) {
		r.seen = r.seen[:0]
		holds, err := test(r)
		if err != nil {
			return nil, domain.Because("clause.failed", quote, err)
		}
		reason := ifFalse
		if holds == value.Boolean(true) {
			reason = ifTrue
		}
		// A lone boolean variable would be reported twice.
		if len(r.seen) > 1 || len(r.seen) == 1 && r.seen[0].Args[0].Text != quote {
			reason = domain.Because(domain.ClauseSeen, reason, domain.Join(", ", r.seen...))
		}
		r.reasons = append(r.reasons, reason)
		return holds, nil
	}
}

func isConnective(operator string) bool {
	return slices.Contains([]string{"&&", "and", "||", "or"}, operator)
}

func isNegation(operator string) bool { return operator == "!" || operator == "not" }

// connect is and/or in three-valued logic: a side that decides the result does so
// even if the other cannot be evaluated, and is then the only reason.
func connect(node *ast.BinaryNode, compile func(*ast.Node) (evaluator, error)) (evaluator, error) {
	left, err := compile(&node.Left)
	if err != nil {
		return nil, err
	}
	right, err := compile(&node.Right)
	if err != nil {
		return nil, err
	}
	decisive := value.Boolean(node.Operator == "||" || node.Operator == "or")
	return func(r *run) (value.Value, error) {
		before := len(r.reasons)
		first, firstErr := left(r)
		if firstErr == nil && first == decisive {
			return decisive, nil
		}
		between := len(r.reasons)
		second, secondErr := right(r)
		if secondErr == nil && second == decisive {
			r.reasons = slices.Delete(r.reasons, before, between)
			return decisive, nil
		}
		if firstErr != nil {
			return nil, firstErr
		}
		return second, secondErr
	}, nil
}

func negate(operand evaluator) evaluator {
	return func(r *run) (value.Value, error) {
		holds, err := operand(r)
		return value.Boolean(holds != value.Boolean(true)), err
	}
}
