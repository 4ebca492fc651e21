package discord

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

// specPath is openapi.json of github.com/discord/discord-api-spec.
const specPath = "../../../../shared/reference/vendor-files/discord-openapi.json"

// spec checks JSON against the schemas of Discord's description.
type spec struct {
	t        *testing.T
	mu       sync.Mutex
	compiler *jsonschema.Compiler
	seen     map[string]bool
}

func loadSpec(t *testing.T) *spec {
	content, err := os.ReadFile(specPath)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("Discord's OpenAPI description is not at %s", specPath)
	}
	document, decodeErr := jsonschema.UnmarshalJSON(bytes.NewReader(content))
	compiler := jsonschema.NewCompiler()
	if err := errors.Join(err, decodeErr, compiler.AddResource("urn:discord", document)); err != nil {
		t.Fatal(err)
	}
	return &spec{t: t, compiler: compiler, seen: map[string]bool{}}
}

// check returns the body for its next reader. The schemas allow unknown keys, so a misspelt one is caught apart.
func (s *spec) check(name string, body io.Reader) io.ReadCloser {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen[name] = true
	content, _ := io.ReadAll(body) // what is cut short is no JSON
	value, decodeErr := jsonschema.UnmarshalJSON(bytes.NewReader(content))
	schema, err := s.compiler.Compile("urn:discord#/components/schemas/" + name)
	if err = errors.Join(decodeErr, err); err == nil {
		err = schema.Validate(value)
		object, _ := value.(map[string]any)
		for key := range object {
			if len(schema.Properties) > 0 && schema.Properties[key] == nil {
				s.t.Errorf("%s has no %q", name, key)
			}
		}
	}
	if err != nil {
		s.t.Errorf("%s: %v\n%.500s", name, err, content)
	}
	return io.NopCloser(bytes.NewReader(content))
}

// between passes requests on to the inbox, and checks both ways.
func (s *spec) between(in *inbox.Inbox) string {
	behind, _ := url.Parse(in.PageURL()) // it is well formed
	server := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(behind)
			schemas := map[string]string{http.MethodPost: "IncomingWebhookRequestPartial", http.MethodPatch: "IncomingWebhookUpdateRequestPartial"}
			r.Out.Body = s.check(schemas[r.In.Method], r.In.Body)
			for key, values := range r.In.URL.Query() {
				if key == threadParameter {
					s.check("SnowflakeType", strings.NewReader(strconv.Quote(values[0])))
				} else if key != "wait" || r.In.Method != http.MethodPost {
					s.t.Errorf("%s takes no %q", r.In.Method, key)
				}
			}
		},
		ModifyResponse: func(response *http.Response) error {
			name := "ErrorResponse"
			switch response.StatusCode {
			case http.StatusOK:
				name = "MessageResponse"
			case http.StatusTooManyRequests:
				name = "RatelimitedResponse"
			}
			defer response.Body.Close()
			response.Body = s.check(name, response.Body)
			return nil
		},
	})
	s.t.Cleanup(server.Close)
	return server.URL + "/"
}

func TestRequestsAndTheSandboxsRepliesMatchDiscordsDescription(t *testing.T) {
	spec, rig := loadSpec(t), newRig(t)
	front := spec.between(rig.Inbox)
	for _, address := range []string{rig.Inbox.DiscordURL("text"), rig.Inbox.DiscordURL("text") + "?thread_id=7", rig.Inbox.DiscordForumURL(rig.Name)} {
		rig = threaded(rig, strings.Replace(address, rig.Inbox.PageURL(), front, 1))
		first := rig.Send(t.Context(), news("")).Reference
		long, mention := news(first), domain.Mention{Channel: Type, ID: "7"}
		long.Message.Title, long.Message.Body = strings.Repeat("ž", 300), strings.Repeat("a", 5000)
		long.Message.Fields = append(long.Message.Fields, domain.Field{Value: strings.Repeat("b", 2000)})
		long.Message.Mentions = []domain.Mention{mention, mention, {Channel: Type, ID: "8", Role: true}}
		rig.Deliver(t, long)
		if outcome := edit(t, rig, first); outcome.Disposition != domain.Accepted {
			t.Errorf("outcome = %+v", outcome)
		}
	}
	rig.Answer(t, inbox.Behaviour{Status: 429, RetryAfter: "1.5"})
	rig.Answer(t, inbox.Behaviour{Revoked: true})
	if len(spec.seen) != 6 {
		t.Errorf("checked only %v", spec.seen)
	}

}
