package shoptet_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/source/shoptet"
	"notify/domain"
)

// specPath is Shoptet's own description of its API, from github.com/shoptet/developers. It is not ours to distribute.
const specPath = "../../../../shared/reference/shoptet-openapi.yaml"

var loadSpec = sync.OnceValues(func() (*openapi3.T, error) {
	content, err := os.ReadFile(specPath)
	if err != nil {
		return nil, err
	}
	return openapi3.NewLoader().LoadFromData(content)
})

func spec(t *testing.T) *openapi3.T {
	document, err := loadSpec()
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("Shoptet's OpenAPI file is not at %s", specPath)
	}
	if err != nil {
		t.Fatal(err)
	}
	return document
}

// operationFor finds the request's operation; a literal path wins over one that ends in a placeholder.
func operationFor(document *openapi3.T, r *http.Request) (string, *openapi3.Operation) {
	path := r.URL.EscapedPath()
	for _, template := range document.Paths.InMatchingOrder() {
		prefix, placeholder, _ := strings.Cut(template, "{")
		id, prefixed := strings.CutPrefix(path, prefix)
		if template == path || (prefixed && strings.HasSuffix(placeholder, "}") && !strings.Contains(placeholder+id, "/")) {
			return r.Method + " " + template, document.Paths.Value(template).GetOperation(r.Method)
		}
	}
	return r.Method + " " + path, nil
}

// schemaOf ignores the media type, which the file spells with and without a charset.
func schemaOf(content openapi3.Content) *openapi3.Schema {
	return slices.Collect(maps.Values(content))[0].Schema.Value
}

func conforms(content openapi3.Content, body []byte) error {
	var value map[string]any
	if err := json.Unmarshal(body, &value); err != nil {
		return err
	}
	schema := schemaOf(content)
	if schema.Properties["metadata"] == nil { // every reply has it, but the shipment's schema forgets it
		delete(value, "metadata")
	}
	return schema.VisitJSON(value, openapi3.MultiErrors())
}

func checkRequest(operation *openapi3.Operation, r *http.Request, body []byte) error {
	for name := range r.URL.Query() {
		if operation.Parameters.GetByInAndName("query", name) == nil {
			return errors.New("no such parameter: " + name)
		}
	}
	for _, parameter := range operation.Parameters {
		if p := parameter.Value; p.Required && p.In != "path" && !r.URL.Query().Has(p.Name) && r.Header.Get(p.Name) == "" {
			return errors.New("missing parameter: " + p.Name)
		}
	}
	if operation.RequestBody == nil {
		if len(body) > 0 {
			return errors.New("it takes no body")
		}
		return nil
	}
	return conforms(operation.RequestBody.Value.Content, body)
}

func TestRequestsAndTheSimulatorsRepliesFitShoptetsSchemas(t *testing.T) {
	document, f := spec(t), newFixture(t)
	target, err := url.Parse(f.sim.URL())
	f.ok(err)
	proxy, checked := httputil.NewSingleHostReverseProxy(target), map[string]bool{}
	f.replaceAPI(func(w http.ResponseWriter, r *http.Request) {
		name, operation := operationFor(document, r)
		if operation == nil {
			t.Errorf("Shoptet has no %s", name)
			return
		}
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		reply := httptest.NewRecorder()
		proxy.ServeHTTP(reply, r)
		if err := checkRequest(operation, r, body); err != nil {
			t.Errorf("request %s: %v", name, err)
		}
		if described := operation.Responses.Status(reply.Code); described == nil {
			t.Errorf("%s never answers %d", name, reply.Code)
		} else if err := conforms(described.Value.Content, reply.Body.Bytes()); err != nil {
			t.Errorf("reply to %s: %.600v", name, err)
		}
		checked[name] = true
		answering(reply.Code, reply.Body.String())(w, r)
	})

	f.follow(domain.Catalogue()...)
	code := f.shop.Place(janasOrder).Code
	invoice := f.shop.IssueInvoice(f.shop.Place(shoptetsim.Order{}).Code)
	f.shop.EditInvoice(invoice, "dueDate", "2020-01-01")
	f.shop.IssueCreditNote(code, invoice, "Vráceno")
	f.shop.RecordPayment(code)
	f.shop.Place(wholeOrder)
	f.shop.SetShipmentStatus(f.shop.Ship(code), "in_transit")
	f.shop.AddCustomer(jana)
	f.shop.AddProduct(mug)
	f.shop.SetStock("40/ZEL", 0)
	f.shop.AddReview(shoptetsim.Review{Rating: 5, Product: "Hrnek", Author: jana})
	f.shop.AddReview(shoptetsim.Review{Rating: 5})
	for _, signal := range f.backlog.drain() {
		f.fetch(signal)
	}
	_, err = f.adapter.Fetch(t.Context(), f.connection, domain.Signal{Entity: domain.Entity{Kind: domain.KindInvoice, ID: "none"}})
	f.wantFault(err, domain.FaultEntityNotFound)
	f.down.Store(true)
	f.shop.PayAll([]string{code})
	f.clock.advance(time.Minute)
	f.ok(f.catchUp())
	_, err = f.adapter.Profile(t.Context(), f.connection)
	f.ok(err)
	f.plan.URL, f.plan.Move = f.plan.URL+"-moved", true
	f.follow(domain.OrderCreated)

	const endpointsInUse = 19
	equal(t, len(checked), endpointsInUse)
}

// strictSamples are for the members that must make sense for an answer to be believed.
var strictSamples = map[string]string{"currencyCode": "CZK", "creationTime": "2026-10-05T10:00:00+0200", "changeTime": "2026-10-05T10:00:00+0200"}

// specimen makes a value from a schema with every member present. Below the given depth, all that can be null is.
func specimen(schema *openapi3.Schema, nullsFrom int) any {
	choices := slices.Concat(schema.OneOf, schema.AnyOf, schema.AllOf)
	nullable := schema.Type.Includes("null") || slices.ContainsFunc(choices, func(s *openapi3.SchemaRef) bool { return s.Value.Type.Includes("null") })
	switch {
	case nullable && nullsFrom <= 0:
		return nil
	case len(choices) > 0:
		return specimen(choices[0].Value, nullsFrom)
	case schema.Type.Includes("object"):
		members := map[string]any{}
		for name, member := range schema.Properties {
			members[name] = specimen(member.Value, nullsFrom-1)
			if sample, strict := strictSamples[name]; strict && members[name] != nil {
				members[name] = sample
			}
		}
		return members
	case schema.Type.Includes("array") && schema.Items != nil:
		return []any{specimen(schema.Items.Value, nullsFrom)}
	case schema.Type.Includes("boolean"):
		return true
	case schema.Type.Includes("string"):
		return "1"
	default:
		return 1
	}
}

func TestRepliesAreReadWithEveryNullableFieldNull(t *testing.T) {
	document := spec(t)
	// From 2 on, data itself is kept; deeper starts reach the nulls inside nullable objects.
	for _, nullsFrom := range []int{2, 3, 4, 5, 99} {
		f := newFixture(t)
		f.replaceAPI(func(w http.ResponseWriter, r *http.Request) {
			_, operation := operationFor(document, r)
			reply := specimen(schemaOf(operation.Responses.Status(http.StatusOK).Value.Content), nullsFrom)
			_ = json.NewEncoder(w).Encode(reply)
		})
		for _, topic := range []string{
			"order:create", "invoice:create", "creditNote:create", "proofPayment:create", "customer:create", "product:update",
			"stock:soldOut", "productReview:created", "projectReview:create", "shipment:create",
		} {
			if detail := f.fetch(translate(t, body(topic, "1"))[0]); detail == (domain.Detail{Buyer: detail.Buyer}) {
				t.Errorf("%s has no entity", topic)
			}
		}
		_, err := f.adapter.Profile(t.Context(), f.connection)
		f.ok(err)
		f.need(domain.OrderPaid)
		f.ok(f.catchUp())
		equal(t, f.listedCodes(), []string{"1"})
		// A row without its time of creation is recovered too, so that a fetch tells it.
		fromHistory := slices.DeleteFunc(f.backlog.drain(), func(signal domain.Signal) bool { return signal.Listed })
		equal(t, len(fromHistory), 1)
		f.wantFault(f.connect(), domain.FaultForeignWebhooks)
	}
}

func TestTheKnownTopicsAreThoseThatShoptetLists(t *testing.T) {
	_, tables, _ := strings.Cut(spec(t).Info.Description, "## Webhook event types")
	tables, _, _ = strings.Cut(tables, "### System Webhooks")
	var listed []string
	for line := range strings.Lines(tables) {
		if first, _, _ := strings.Cut(line, " "); strings.Contains(first, ":") && strings.Contains(line, "|") {
			listed = append(listed, first)
		}
	}
	slices.Sort(listed)
	equal(t, slices.Sorted(slices.Values(shoptet.KnownTopics)), slices.Compact(listed))
}
