package shoptet

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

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
	stored, err := recall(source.State.Memory)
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
	var changed memory
	err := s.connection.Remember(ctx, func(stored []byte) ([]byte, error) {
		var err error
		if changed, err = recall(stored); err != nil {
			return nil, err
		}
		if s.isAddOn() && changed.AddOn.OAuthToken != s.memory.AddOn.OAuthToken {
			return nil, busy(s.now().Add(time.Second), domain.Because("shoptet.reinstalled"))
		}
		change(&changed)
		return json.Marshal(changed)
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
	var rejected rejection
	for range 2 {
		token, err := s.apiToken(ctx, rejected)
		if err != nil {
			return reply{}, err
		}
		if answer, err = s.sendWith(ctx, c, "Shoptet-Access-Token", token); err != nil || !answer.rejectsToken() {
			return answer, err
		}
		rejected = rejection{token: token, expired: answer.code() == "expired-token"}
	}
	return answer, nil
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

	response, err := s.exchange(ctx, c.endpoint.method, s.config.APIURL+c.target(), header, body)
	if err != nil {
		return reply{}, err
	}
	s.logDeprecation(c.endpoint, response.header)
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

func fault(kind domain.Fault, code string, args ...any) error {
	return &domain.SourceError{Fault: kind, Detail: domain.Because(code, args...)}
}

func busy(until time.Time, why domain.Reason) error {
	return &domain.SourceError{Fault: domain.FaultSourceBusy, Detail: why, Until: until}
}

func unreadable(e endpoint) error {
	return fault(domain.FaultSourceDown, "shoptet.undocumented", e)
}

func faultOf(err error) domain.Fault {
	if failure, ok := errors.AsType[*domain.SourceError](err); ok {
		return failure.Fault
	}
	return ""
}
