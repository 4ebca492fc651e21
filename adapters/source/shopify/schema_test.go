package shopify_test

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"notify/adapters/sandbox/shopifysim"
	"notify/adapters/source/shopify"
	"notify/adapters/source/sourcetest"
)

// schemaPath is the introspection of the Admin API from github.com/Shopify/Shopify-AI-Toolkit.
const schemaPath = "../../../../shared/reference/vendor-files/shopify-admin-2026-04.json.gz"

type introspectedType struct {
	Kind, Name                      string
	OfType                          *introspectedType
	Fields, InputFields, EnumValues []introspectedField
}

type introspectedField struct {
	Name         string
	Type         introspectedType
	Args         []introspectedField
	DefaultValue *string
	IsDeprecated bool
}

func (t introspectedType) reference() *ast.Type {
	switch t.Kind {
	case "NON_NULL":
		required := t.OfType.reference()
		required.NonNull = true
		return required
	case "LIST":
		return ast.ListType(t.OfType.reference(), nil)
	}
	return ast.NamedType(t.Name, nil)
}

// definition leaves out deprecated fields, so that a query that uses one fails.
func (t introspectedType) definition() *ast.Definition {
	defined := &ast.Definition{Kind: ast.DefinitionKind(t.Kind), Name: t.Name}
	for _, value := range t.EnumValues {
		defined.EnumValues = append(defined.EnumValues, &ast.EnumValueDefinition{Name: value.Name})
	}
	for _, field := range append(t.Fields, t.InputFields...) {
		made := &ast.FieldDefinition{Name: field.Name, Type: field.Type.reference()}
		for _, argument := range field.Args {
			taken := &ast.ArgumentDefinition{Name: argument.Name, Type: argument.Type.reference()}
			if argument.DefaultValue != nil {
				taken.DefaultValue = &ast.Value{Raw: *argument.DefaultValue}
			}
			made.Arguments = append(made.Arguments, taken)
		}
		if !field.IsDeprecated {
			defined.Fields = append(defined.Fields, made)
		}
	}
	return defined
}

func vendorSchema(t *testing.T) *ast.Schema {
	file, err := os.Open(schemaPath)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("Shopify's schema is not at %s", schemaPath)
	}
	sourcetest.Must(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	sourcetest.Must(t, err)
	var introspection struct {
		Data struct {
			Schema struct{ Types []introspectedType } `json:"__schema"`
		}
	}
	sourcetest.Must(t, json.NewDecoder(unzipped).Decode(&introspection))
	schema := &ast.Schema{Types: map[string]*ast.Definition{}}
	for _, introspected := range introspection.Data.Schema.Types {
		schema.Types[introspected.Name] = introspected.definition()
	}
	schema.Query, schema.Mutation = schema.Types["QueryRoot"], schema.Types["Mutation"]
	return schema
}

func queriesFit(t *testing.T, schema *ast.Schema) {
	for _, query := range shopify.Queries() {
		if _, invalid := gqlparser.LoadQueryWithRules(schema, query, nil); invalid != nil {
			t.Errorf("%v in %s", invalid, query)
		}
	}
	for _, topic := range shopify.Topics() {
		if schema.Types["WebhookSubscriptionTopic"].EnumValues.ForName(topic) == nil {
			t.Errorf("there is no topic %s", topic)
		}
	}
}

func TestEveryQueryFitsTheSimulator(t *testing.T) { queriesFit(t, shopifysim.Schema()) }

func TestAgainstShopifysSchema(t *testing.T) {
	t.Parallel()
	schema := vendorSchema(t)
	t.Run("every query fits", func(t *testing.T) { queriesFit(t, schema) })
	t.Run("a wrong query does not", func(t *testing.T) {
		for _, query := range []string{`{ order(id: "1") { total } }`, `{ customer(id: "1") { email } }`, `{ orders(first: 1, sortKey: SIZE) { nodes { id } } }`} {
			if _, invalid := gqlparser.LoadQueryWithRules(schema, query, nil); invalid == nil {
				t.Errorf("accepted: %s", query)
			}
		}
	})
	t.Run("the simulator makes nothing up", func(t *testing.T) {
		for name, simulated := range shopifysim.Schema().Types {
			if actual := schema.Types[name]; actual == nil && !simulated.BuiltIn {
				t.Errorf("there is no type %s", name)
			} else if !simulated.BuiltIn {
				isPartOf(t, simulated, actual)
			}
		}
	})
}

func isPartOf(t *testing.T, simulated, actual *ast.Definition) {
	for _, value := range simulated.EnumValues {
		if actual.EnumValues.ForName(value.Name) == nil {
			t.Errorf("%s has no %s", actual.Name, value.Name)
		}
	}
	for _, field := range simulated.Fields {
		if strings.HasPrefix(field.Name, "__") {
			continue
		}
		if known := actual.Fields.ForName(field.Name); known == nil || known.Type.String() != field.Type.String() {
			t.Errorf("%s has no %s of the type %s", actual.Name, field.Name, field.Type)
		}
	}
}
