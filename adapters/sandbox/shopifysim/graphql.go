package shopifysim

import (
	_ "embed" // for schema.graphql
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

//go:embed schema.graphql
var schemaFile string

// Schema is the part of the Admin API that is simulated.
var Schema = sync.OnceValue(func() *ast.Schema { return gqlparser.MustLoadSchema(&ast.Source{Input: schemaFile}) })

// object is a JSON object, or a GraphQL one. A field of that is a value, a resolver or a denial.
type object = map[string]any

// resolver gives the value of a field that has arguments, or leads back to its parent.
type resolver = func(args object) any

// denial stands in place of a field that the app may not read. It is the error's message.
type denial string

// request is one query while it is answered.
type request struct {
	*Server
	granted   []string
	variables object
	errors    []object
	spent     int
}

func problem(code, message string) object {
	return object{"message": message, "extensions": object{"code": code}}
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request, scopes []string) {
	var sent struct {
		Query     string
		Variables object
	}
	if r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(r.Body).Decode(&sent) != nil {
		s.mistake("a query was not sent as JSON")
		reply(w, http.StatusBadRequest, object{"errors": object{"query": "Required parameter missing or invalid"}})
		return
	}
	reply(w, http.StatusOK, (&request{Server: s, granted: scopes}).run(sent.Query, sent.Variables))
}

func (r *request) run(query string, variables object) object {
	document, invalid := gqlparser.LoadQueryWithRules(Schema(), query, nil)
	if invalid != nil {
		r.mistake("invalid query: %v", invalid)
		return object{"errors": []object{problem("undefinedField", invalid.Error())}}
	}
	operation := document.Operations[0]
	var err error
	if r.variables, err = validator.VariableValues(Schema(), operation, variables); err != nil {
		r.mistake("invalid variables: %v", err)
		return object{"errors": []object{problem("INVALID_VARIABLE", err.Error())}}
	}
	cost, root := r.costOf(operation.SelectionSet, 1), r.queryRoot()
	if operation.Operation == ast.Mutation {
		cost, root = mutationCost, r.mutationRoot()
	}
	switch {
	case r.errors != nil:
		return object{"errors": r.errors}
	case cost > maxCost:
		r.mistake("%s costs %d", operation.Name, cost)
		return object{"errors": []object{problem("MAX_COST_EXCEEDED", "Query cost exceeds the single query max cost limit")}}
	case r.bucket.available(r.clock()) < float64(cost):
		r.bucket.throttled++
		return object{"errors": []object{problem("THROTTLED", "Throttled")}, "extensions": r.costReport(cost)}
	}
	answer := object{"data": r.selectFrom(root, operation.SelectionSet, nil)}
	if operation.Operation == ast.Mutation {
		r.spent = cost
	}
	r.bucket.take(min(r.spent, cost), r.clock())
	answer["extensions"] = r.costReport(cost)
	if r.errors != nil {
		answer["errors"] = r.errors
	}
	return answer
}

// fieldsOf flattens fragments.
func fieldsOf(selections ast.SelectionSet) (fields []*ast.Field) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			fields = append(fields, selection)
		case *ast.FragmentSpread:
			fields = append(fields, fieldsOf(selection.Definition.SelectionSet)...)
		case *ast.InlineFragment:
			fields = append(fields, fieldsOf(selection.SelectionSet)...)
		}
	}
	return fields
}

func isConnection(field *ast.Field) bool {
	return strings.HasSuffix(field.Definition.Type.Name(), "Connection")
}

// selectFrom gives nil if a field that cannot be null is.
func (r *request) selectFrom(from object, selections ast.SelectionSet, path []any) any {
	selected := object{}
	for _, field := range fieldsOf(selections) {
		if path == nil && slices.Contains(r.ignored, field.Name) {
			continue
		}
		value := from[field.Name]
		if resolve, lazy := value.(resolver); lazy {
			value = resolve(field.ArgumentMap(r.variables))
		}
		value = r.complete(value, field, append(slices.Clip(path), field.Alias))
		if value == nil && field.Definition.Type.NonNull {
			if r.errors == nil {
				panic(fmt.Sprintf("shopifysim: %s.%s has no value", field.ObjectDefinition.Name, field.Name))
			}
			return nil
		}
		// A field may be selected twice, with different parts.
		if earlier, ok := selected[field.Alias].(object); ok {
			for name, part := range earlier {
				value.(object)[name] = part
			}
		}
		selected[field.Alias] = value
	}
	return selected
}

func (r *request) complete(value any, field *ast.Field, path []any) any {
	switch value := value.(type) {
	case denial:
		failure := problem("ACCESS_DENIED", string(value))
		failure["path"] = path
		r.errors = append(r.errors, failure)
		return nil
	case object:
		r.spent += ownCost(field)
		return r.selectFrom(value, field.SelectionSet, path)
	case []object:
		list := []any{}
		for i, element := range value {
			completed := r.complete(element, field, append(slices.Clip(path), i))
			if completed == nil {
				return nil
			}
			list = append(list, completed)
		}
		return list
	}
	return value
}

// needing gives the value if the token has the scope.
func (r *request) needing(scope string, value any) any {
	if !slices.Contains(r.granted, scope) {
		return denial("Access denied for this field. Required access: `" + scope + "` access scope.")
	}
	return value
}

// protected gives the value if the app may read protected data of that level.
func (r *request) protected(level Protection, value any) any {
	if r.protection < level {
		return denial("This app is not approved to access this. See https://shopify.dev/docs/apps/launch/protected-customer-data for more details.")
	}
	return value
}
