package shoptet

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// session is one task's use of one source's API.
type session struct {
	*Adapter
	connection sources.Connection
	// privateToken is empty for an add-on.
	privateToken domain.Secret
	// memory is as of the task's start or the latest remember.
	memory memory
	// heldUntil stops a task of many calls from overfilling the bucket.
	heldUntil time.Time
}

func (a *Adapter) open(connection sources.Connection) (*session, error) {
	source := connection.Source()
	stored, err := remote.Recall[memory](source.State.Memory)
	if err != nil {
		return nil, err
	}
	s := &session{Adapter: a, connection: connection, privateToken: privateToken(source), memory: stored}
	if s.isAddOn() && stored.AddOn.OAuthToken == "" {
		return nil, &domain.SourceError{Fault: domain.FaultUninstalled}
	}
	return s, nil
}

func (s *session) isAddOn() bool { return s.privateToken == "" }

func (s *session) now() time.Time { return s.config.Clock() }

func (s *session) log() *slog.Logger {
	return s.config.Log.With("shop", s.connection.ShopID(), "source", s.connection.Source().ID)
}

// credential is a fingerprint of the lasting token, by which a changed one is noticed.
func (s *session) credential() string {
	token := s.privateToken
	if s.isAddOn() {
		token = s.memory.AddOn.OAuthToken
	}
	digest := sha256.Sum256([]byte(token.Reveal()))
	return hex.EncodeToString(digest[:8])
}

// remember changes the stored memory, unless the add-on was removed or installed anew since the task began.
func (s *session) remember(ctx context.Context, change func(*memory)) error {
	changed, err := remote.Remember(ctx, s.connection, func(m *memory) error {
		if s.isAddOn() && m.AddOn.OAuthToken != s.memory.AddOn.OAuthToken {
			return remote.Busy(s.now().Add(time.Second), domain.Because("shoptet.reinstalled"))
		}
		change(m)
		return nil
	})
	if err == nil {
		s.memory = changed
	}
	return err
}

// call makes the request and hands a successful reply's data to decode, unless that is nil.
func (s *session) call(ctx context.Context, c call, decode func(data json.RawMessage) bool) error {
	answer, err := s.send(ctx, c)
	if err != nil {
		return err
	}
	return s.read(c.endpoint, answer, decode)
}

// send returns whatever the API answered. An add-on's API token is replaced once if the API rejects it.
func (s *session) send(ctx context.Context, c call) (reply, error) {
	if !s.isAddOn() {
		return s.sendWith(ctx, c, "Shoptet-Private-API-Token", s.privateToken)
	}
	var answer reply
	err := s.apiTokens().Use(ctx, func(token domain.Secret) (_ remote.Verdict, err error) {
		answer, err = s.sendWith(ctx, c, "Shoptet-Access-Token", token)
		switch {
		case !answer.rejectsToken():
			return remote.Accepted, err
		case answer.code() == "expired-token":
			return remote.Expired, err
		}
		return remote.Rejected, err
	})
	return answer, err
}

func (s *session) sendWith(ctx context.Context, c call, tokenHeader string, token domain.Secret) (reply, error) {
	if err := s.mayCall(); err != nil {
		return reply{}, err
	}
	var body []byte
	if c.data != nil {
		var err error
		if body, err = json.Marshal(map[string]any{"data": c.data}); err != nil {
			return reply{}, fmt.Errorf("encode %s: %w", c.endpoint, err)
		}
	}
	header := http.Header{"Content-Type": {"application/json"}}
	header.Set(tokenHeader, token.Reveal())

	response, err := remote.Exchange(ctx, s.transport, remote.Request{Method: c.endpoint.method, URL: s.config.APIURL + c.target(), Header: header, Body: body})
	if err != nil {
		return reply{}, err
	}
	s.logDeprecation(c.endpoint, response.Header)
	answer := replyTo(response)
	answer.retryAt = s.steer(response)
	return answer, nil
}

// logDeprecation warns the operator once for each endpoint, as Shoptet asks.
func (a *Adapter) logDeprecation(e endpoint, header http.Header) {
	notices, sunset := header.Values("X-Shoptet-Deprecated"), header.Get("Sunset")
	if len(notices) == 0 && sunset == "" {
		return
	}
	if _, logged := a.deprecated.LoadOrStore(e, true); !logged {
		a.config.Log.Warn("Shoptet has deprecated an endpoint that Notify uses", "endpoint", e.String(),
			"deprecated", fmt.Sprintf("%.300s", strings.Join(notices, "; ")), "sunset", fmt.Sprintf("%.60s", sunset))
	}
}

func unreadable(e endpoint) error { return remote.Unreadable(e.String()) }
