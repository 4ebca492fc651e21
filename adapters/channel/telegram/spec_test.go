package telegram_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"notify/adapters/channel/channeltest"
	"notify/adapters/sandbox/inbox"
)

// specPath is the Bot API's methods and types, as JSON made from core.telegram.org/bots/api.
const specPath = "../../../../shared/reference/vendor-files/telegram-api.json"

type spec struct{ Methods, Types map[string]definition }

type definition struct {
	Returns, Subtypes []string
	Fields            []field
}

type field struct {
	Name, Description string
	Types             []string
	Required          bool
}

func loadSpec(t *testing.T) (s spec) {
	content, err := os.ReadFile(specPath)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the Bot API's description is not at %s", specPath)
	}
	if err := errors.Join(err, json.Unmarshal(content, &s)); err != nil {
		t.Fatal(err)
	}
	return s
}

// check says why a value has none of the types.
func (s spec) check(value any, types ...string) error {
	mismatches := fmt.Errorf("%.40v is no %v", value, types)
	for _, name := range types {
		err := s.checkType(value, name)
		if err == nil {
			return nil
		}
		mismatches = errors.Join(mismatches, err)
	}
	return mismatches
}

func (s spec) checkType(value any, name string) (err error) {
	fits := false
	switch value := value.(type) {
	case string:
		fits = name == "String"
	case bool:
		fits = name == "Boolean"
	case float64:
		fits = name == "Float" || name == "Integer" && value == math.Trunc(value)
	case []any:
		name, fits = strings.CutPrefix(name, "Array of ")
		for _, item := range value {
			err = errors.Join(err, s.check(item, name))
		}
	case map[string]any:
		if subtypes := s.Types[name].Subtypes; len(subtypes) > 0 {
			return s.check(value, subtypes...)
		}
		return s.checkFields(value, s.Types[name].Fields)
	}
	if !fits {
		return errors.New("not " + name)
	}
	return err
}

func (s spec) checkFields(object map[string]any, fields []field) (err error) {
	for _, f := range fields {
		switch value, given := object[f.Name]; {
		case !given && f.Required:
			err = errors.Join(err, errors.New(f.Name+" is missing"))
		case given && f.Name == "type" && !strings.Contains(f.Description, fmt.Sprintf("%q", value)):
			err = errors.Join(err, fmt.Errorf("the type %v is not among those described", value))
		case given:
			err = errors.Join(err, s.check(value, f.Types...))
		}
	}
	for name := range object {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.Name == name }) {
			err = errors.Join(err, errors.New(name+" is unknown"))
		}
	}
	return err
}

// checkCall holds a request and its answer to the method's definition.
func (s spec) checkCall(method string, request, reply []byte) error {
	var asked map[string]any
	var said struct {
		OK                 bool
		Result, Parameters any
	}
	defined, known := s.Methods[method]
	if err := errors.Join(json.Unmarshal(request, &asked), json.Unmarshal(reply, &said)); err != nil || !known {
		return errors.Join(err, errors.New("it is not JSON, or no method"))
	}
	err := s.checkFields(asked, defined.Fields)
	if said.OK {
		err = errors.Join(err, s.check(said.Result, defined.Returns...))
	} else if said.Parameters != nil {
		err = errors.Join(err, s.check(said.Parameters, "ResponseParameters"))
	}
	return err
}

// checkedAPI leads to the inbox's Bot API, and fails the test for each request or answer that the description does not allow.
func checkedAPI(t *testing.T, s spec, in *inbox.Inbox) string {
	upstream, _ := url.Parse(in.TelegramAPIURL())
	proxy := httputil.NewSingleHostReverseProxy(upstream)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		asked, _ := io.ReadAll(request.Body)
		request.Body = io.NopCloser(bytes.NewReader(asked))
		reply := httptest.NewRecorder()
		proxy.ServeHTTP(reply, request)
		if err := s.checkCall(path.Base(request.URL.Path), asked, reply.Body.Bytes()); err != nil {
			t.Errorf("%s: %v\n%s\n%s", path.Base(request.URL.Path), err, asked, reply.Body)
		}
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestRequestsAndTheSandboxAgreeWithTelegramsDescription(t *testing.T) {
	s, rig := loadSpec(t), newRig(t)
	for _, wrong := range []string{`{"chat_id":1}`, `{"chat_id":1,"text":"a","reply_to":1}`, `{"chat_id":1,"text":"a","entities":[{"type":"strike","offset":0,"length":1}]}`} {
		if s.checkCall("sendMessage", []byte(wrong), []byte(`{}`)) == nil {
			t.Fatalf("the check lets %s pass", wrong)
		}
	}
	rig.Channel = channelAt(t, checkedAPI(t, s, rig.Inbox))
	rig.Inbox.TelegramChat(rig.Name, 12)
	rig.Destination.Settings = rig.Destination.Settings.With("topic", text("12"))

	began, _ := rig.Converse(t, "Nová", "")
	rig.Converse(t, "Zaplacena", began.Reference)
	styled := channeltest.Order()
	styled.Message.Body += "\n\n*a* ~~b~~ `c` [d](https://example.com)\n\n```\ne\n```"
	if outcome := rig.Edit(t, began.Reference, styled); outcome.Fault != "" {
		t.Errorf("the edit's outcome = %+v", outcome)
	}
	rig.Answer(t, inbox.Behaviour{Status: http.StatusTooManyRequests, RetryAfter: "3", Times: 1})
	rig.Inbox.MigrateTelegramChat(rig.Name)
	if outcome := rig.Send(t.Context(), styled); outcome.Moved == nil {
		t.Errorf("after the migration, the outcome = %+v", outcome)
	}
}
