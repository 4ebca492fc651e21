package remote_test

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const (
	here    = "https://notify.example/webhooks/kavarna/web"
	earlier = "https://old.example/webhooks/kavarna/web"
	erp     = "https://erp.example/hook"
)

// shop is a vendor's webhooks, and the connection that hears of those that vanish.
type shop struct {
	sources.Connection
	hooks      []remote.Hook
	barred     string
	made       int
	vanished   []string
	registered remote.Registered
}

func (s *shop) Vanished(topics []string, _ time.Time) { s.vanished = topics }

func (s *shop) List(context.Context) ([]remote.Hook, error) { return slices.Clone(s.hooks), nil }

func (s *shop) Create(_ context.Context, topic, url string) (string, error) {
	if topic == s.barred {
		return "", remote.Fail(domain.FaultMissingRight, "remote.call", topic, "HTTP 403")
	}
	s.made++
	s.hooks = append(s.hooks, remote.Hook{ID: "made" + strconv.Itoa(s.made), Topic: topic, URL: url})
	return s.hooks[len(s.hooks)-1].ID, nil
}

func (s *shop) Repair(_ context.Context, hook remote.Hook, url string) (string, error) {
	s.hooks[slices.Index(s.hooks, hook)] = remote.Hook{ID: hook.ID, Topic: hook.Topic, URL: url}
	return hook.ID, nil
}

func (s *shop) Delete(_ context.Context, hook remote.Hook) error {
	s.hooks = slices.DeleteFunc(s.hooks, func(other remote.Hook) bool { return other.ID == hook.ID })
	return nil
}

func (s *shop) registrar() remote.Registrar {
	return remote.Registrar{
		Hooks: s, Connection: s, Now: func() time.Time { return start }, Registered: &s.registered,
		Store: func(_ context.Context, change func(*remote.Registered)) error {
			change(&s.registered)
			return nil
		},
	}
}

func (s *shop) connect(t *testing.T, plan sources.Plan, want domain.Fault, topics ...string) {
	t.Helper()
	if err := s.registrar().Connect(t.Context(), topics, plan); remote.FaultOf(err) != want || want == "" && err != nil {
		t.Fatalf("connecting gave %v, not %q", err, want)
	}
}

func (s *shop) wantHooks(t *testing.T, want ...remote.Hook) {
	t.Helper()
	if diff := cmp.Diff(want, s.hooks); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOtherPeoplesWebhooksAreNeitherDoubledNorRemoved(t *testing.T) {
	others := []remote.Hook{
		{ID: "erp", Topic: "paid", URL: erp, Disabled: true}, {ID: "staging", Topic: "paid", URL: earlier, Marked: true},
		{ID: "hand", Topic: "created", URL: here, Disabled: true}, {ID: "spare", Topic: "coupon", URL: here},
	}
	s := &shop{hooks: slices.Clone(others)}
	s.connect(t, sources.Plan{URL: here}, "", "created", "paid")
	s.connect(t, sources.Plan{URL: here}, "", "created", "paid")
	others[2].Disabled = false
	s.wantHooks(t, append(others, remote.Hook{ID: "made1", Topic: "paid", URL: here})...)

	if err := s.registrar().Disconnect(t.Context(), here); err != nil {
		t.Fatal(err)
	}
	s.wantHooks(t, others...)
}

func TestWebhooksThatVanishOrAreDisabledAreRepairedAndReported(t *testing.T) {
	s := &shop{}
	s.connect(t, sources.Plan{URL: here}, "", "created", "paid", "unneeded")
	s.hooks = s.hooks[1:]
	s.hooks[0].Disabled = true
	s.connect(t, sources.Plan{URL: here}, "", "created", "paid", "new")
	s.wantHooks(t, remote.Hook{ID: "made2", Topic: "paid", URL: here}, remote.Hook{ID: "made4", Topic: "created", URL: here}, remote.Hook{ID: "made5", Topic: "new", URL: here})
	if !slices.Equal(s.vanished, []string{"created", "paid"}) {
		t.Errorf("%v have vanished", s.vanished)
	}
}

func TestABarredOrPausedTopicIsNamedAndHoldsUpNoOther(t *testing.T) {
	s := &shop{barred: "customers"}
	s.connect(t, sources.Plan{URL: here}, domain.FaultMissingRight, "customers", "created")
	s.hooks[0].Paused = true
	s.connect(t, sources.Plan{URL: here}, domain.FaultNotRegistered, "created")
	s.wantHooks(t, remote.Hook{ID: "made1", Topic: "created", URL: here, Paused: true})
}

func TestWebhooksFollowANewPublicURLOnlyWhenAsked(t *testing.T) {
	s := &shop{}
	s.connect(t, sources.Plan{URL: earlier}, "", "created")
	s.connect(t, sources.Plan{URL: here}, domain.FaultPublicURLMoved, "created")
	s.wantHooks(t, remote.Hook{ID: "made1", Topic: "created", URL: earlier})
	s.connect(t, sources.Plan{URL: here, Move: true}, "", "created")
	s.wantHooks(t, remote.Hook{ID: "made1", Topic: "created", URL: here})
}
