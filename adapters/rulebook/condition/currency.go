package condition

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"notify/domain"
)

// spellCurrencies turns a text that a currency is compared with, such as "Kč" or "czk", into its code.
// Events have only codes, so as it was typed it would never match.
func spellCurrencies(node *ast.BinaryNode) {
	if !slices.Contains([]string{"==", "!=", "in"}, node.Operator) {
		return
	}
	if isCurrency(node.Left) {
		spellAsCode(node.Right)
	}
	if isCurrency(node.Right) {
		spellAsCode(node.Left)
	}
}

func isCurrency(node ast.Node) bool {
	var name ast.Node
	switch n := node.(type) {
	case *ast.ChainNode:
		return isCurrency(n.Node)
	case *ast.MemberNode:
		name = n.Property
	case *ast.CallNode:
		name = n.Callee
	}
	switch n := name.(type) {
	case *ast.StringNode:
		return n.Value == "currency"
	case *ast.IdentifierNode:
		return n.Value == "currency"
	}
	return false
}

func spellAsCode(node ast.Node) {
	switch n := node.(type) {
	case *ast.ArrayNode:
		for _, element := range n.Nodes {
			spellAsCode(element)
		}
	case *ast.StringNode:
		if code, ok := domain.ParseCurrency(n.Value); ok {
			n.Value = code
		}
	}
}
