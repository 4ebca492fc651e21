package httphook_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"notify/adapters/channel/channeltest"
	"notify/adapters/channel/httphook"
	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

const (
	secret    = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYX"
	oldSecret = "whsec_FxYVFBMSERAPDg0MCwoJCAcGBQQDAgEA"
)

func newRig(t testing.TB) channeltest.Rig {
	in := channeltest.StartInbox(t)
	destination := domain.Destination{Type: httphook.Type, Settings: domain.Settings{"url": {Text: domain.Secret(in.HTTPURL(channeltest.Canary))}, "secret": {Text: secret}}}
	return channeltest.Rig{Inbox: in, Channel: httphook.New(channeltest.Client(t), time.Now), Destination: destination, Name: channeltest.Canary}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func manual(t *testing.T) string { return readFile(t, "../../../docs/http-destination.md") }

func TestConformance(t *testing.T) {
	for _, signing := range []string{"v1", "standard"} {
		t.Run(signing, func(t *testing.T) {
			channeltest.Run(t, func(t testing.TB) channeltest.Rig {
				rig := newRig(t)
				set(&rig, "signing", signing)
				rig.Inbox.ExpectSecret(rig.Name, secret)
				return rig
			})
		})
	}
}

func TestTheManualsExamplesAreWhatRuns(t *testing.T) {
	_, example, _ := strings.Cut(readFile(t, "verify_example_test.go"), "\n\n")
	arrived, now := newRig(t).Deliver(t, channeltest.Order()), time.Now()
	channeltest.Contains(t, manual(t), "```go\n"+example+"```", "```json\n"+arrived.Text+"\n```")

	if !verify(secret, arrived.Header, arrived.Body, now) {
		t.Error("a true request is refused")
	}
	if verify(oldSecret, arrived.Header, arrived.Body, now) || verify(secret, arrived.Header, append(arrived.Body, ' '), now) ||
		verify(secret, arrived.Header, arrived.Body, now.Add(6*time.Minute)) {
		t.Error("a false or stale request is taken")
	}
}

func TestARetryRepeatsTheBodyUnderAFreshSignature(t *testing.T) {
	rig, now := newRig(t), time.Unix(1767268800, 0)
	rig.Channel = httphook.New(channeltest.Client(t), func() time.Time { return now })
	first := rig.Deliver(t, channeltest.Order())
	now = now.Add(time.Hour)
	second := rig.Deliver(t, channeltest.Order())
	if !bytes.Equal(first.Body, second.Body) || second.Header.Get("X-Notify-Delivery") != channeltest.Order().DeliveryID {
		t.Errorf("the retry differs: %v %s", second.Header, second.Body)
	}
	if verify(secret, first.Header, first.Body, now) || !verify(secret, second.Header, second.Body, now) {
		t.Errorf("the signature is not fresh: %v", second.Header)
	}
}

func TestBothSecretsSignUntilTheOldOneLapses(t *testing.T) {
	for signing, verifies := range map[string]func(string, inbox.Received) bool{
		"v1": func(secret string, r inbox.Received) bool { return verify(secret, r.Header, r.Body, time.Now()) },
		"standard": func(secret string, r inbox.Received) bool {
			verifier, err := standardwebhooks.NewWebhook(secret)
			return err == nil && verifier.Verify(r.Body, r.Header) == nil
		},
	} {
		rig := newRig(t)
		set(&rig, "signing", signing)
		for _, left := range []time.Duration{time.Hour, -time.Hour} {
			rig.Destination.State.Retired = domain.RetiredSecret{Secret: oldSecret, Until: time.Now().Add(left)}
			if arrived := rig.Deliver(t, channeltest.Order()); !verifies(secret, arrived) || verifies(oldSecret, arrived) != (left > 0) {
				t.Errorf("%s with %v left: headers = %v", signing, left, arrived.Header)
			}
		}
	}
}

func TestChangingToStandardIgnoresTheOldFreeFormSecret(t *testing.T) {
	rig := newRig(t)
	rig.Inbox.ExpectSecret(rig.Name, secret)
	set(&rig, "signing", "standard")
	rig.Destination.State.Retired = domain.RetiredSecret{Secret: "free form", Until: time.Now().Add(time.Hour)}
	if signatures := rig.Deliver(t, channeltest.Order()).Header.Get("webhook-signature"); len(strings.Fields(signatures)) != 1 {
		t.Errorf("signatures = %q", signatures)
	}
}

func TestCheckExplainsSigning(t *testing.T) {
	rig := newRig(t)
	for settings, want := range map[[2]string]string{
		{"standard", "CANARY"}:         "secret: with `signing: standard` the secret is whsec_ followed by 24 to 64",
		{"standard", "whsec_CANARY12"}: "echo whsec_$(openssl",
		{"standart", "CANARY"}:         "did you mean `standard`",
	} {
		set(&rig, "signing", settings[0])
		set(&rig, "secret", settings[1])
		problems := rig.Channel.Check(rig.Destination).Error()
		channeltest.Contains(t, problems, want)
		channeltest.Lacks(t, problems, "CANARY", "%!")
	}
}

func TestEachReplyHasItsOutcome(t *testing.T) {
	rig := newRig(t)
	for behaviour, want := range map[inbox.Behaviour]domain.Outcome{
		{Status: 202}:                    {Disposition: domain.Accepted},
		{Status: 301}:                    {Disposition: domain.Rejected, Fault: domain.FaultRedirected},
		{Status: 401, Code: "not_kept"}:  {Disposition: domain.Rejected, Fault: domain.FaultUnauthorized},
		{Status: 410}:                    {Disposition: domain.Rejected, Fault: domain.FaultRefused},
		{Status: 422}:                    {Disposition: domain.Rejected, Fault: domain.FaultMessageRejected},
		{Status: 429, RetryAfter: "120"}: {Disposition: domain.Retry, Fault: domain.FaultRateLimited, Wait: 2 * time.Minute},
		{Status: 503}:                    {Disposition: domain.Retry, Fault: domain.FaultServerError},
	} {
		want.Status = behaviour.Status
		if got := rig.Answer(t, behaviour); got != want {
			t.Errorf("outcome = %+v, want %+v", got, want)
		}
	}
}

func BenchmarkSend(b *testing.B) {
	rig, msg := newRig(b), channeltest.Order()
	b.SetParallelism(32)
	b.RunParallel(func(sends *testing.PB) {
		for sends.Next() {
			if outcome := rig.Send(b.Context(), msg); outcome.Disposition != domain.Accepted {
				b.Errorf("outcome = %+v", outcome)
			}
		}
	})
}

func set(rig *channeltest.Rig, key, text string) {
	rig.Destination.Settings = rig.Destination.Settings.With(key, domain.Value{Text: domain.Secret(text)})
}
