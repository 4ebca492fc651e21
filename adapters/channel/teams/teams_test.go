package teams_test

import (
	"strings"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/adapters/channel/teams"
	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

func newRig(t testing.TB) channeltest.Rig {
	in := channeltest.StartInbox(t)
	return channeltest.Rig{
		Inbox: in, Channel: teams.New(channeltest.Client(t)), Name: channeltest.Canary,
		Destination: domain.Destination{ID: "office", Type: teams.Type, Settings: channeltest.URL(domain.Secret(in.TeamsURL(channeltest.Canary)))},
	}
}

func TestConformance(t *testing.T) { channeltest.Run(t, newRig) }

func TestURLsAreChecked(t *testing.T) {
	const flow = "/powerautomate/automations/direct/cu/3/workflows/ab12/triggers/manual/paths/invoke?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0"
	channel := teams.New(channeltest.Client(t))
	for address, want := range map[string]string{
		"https://Default1.a2.environment.api.powerplatform.com:443" + flow + "&sig=CANARY":                  "",
		"https://prod-1.westeurope.logic.azure.com:443/workflows/1/triggers/manual/paths/invoke?sig=CANARY": "",
		"https://a.environment.api.powerplatform.com" + flow:                                                "has no sig=",
		"https://a.environment.api.powerplatform.com/powerautomate?sig=CANARY":                              "not a whole workflow",
		"http://a.environment.api.powerplatform.com" + flow + "&sig=CANARY":                                 "https://",
		"https://a.environment.api.powerplatform.com.example.com" + flow + "&sig=CANARY":                    "must be at",
		"https://shop.webhook.office.com/webhookb2/CANARY":                                                  "retired",
	} {
		problems := channel.Check(domain.Destination{Type: teams.Type, Settings: channeltest.URL(domain.Secret(address))})
		if got := problems.Error(); (len(problems) == 0) != (want == "") || !strings.Contains(got, want) || strings.Contains(got, "CANARY") {
			t.Errorf("%s: problems = %q, want %q", address, got, want)
		}
	}
}

func TestAnswersAreClassified(t *testing.T) {
	rig := newRig(t)
	for behaviour, want := range map[inbox.Behaviour]domain.Outcome{
		{Revoked: true}: {Disposition: domain.Gone, Fault: "teams_workflow_off"},
		{Status: 401, Code: "DirectApiAuthorizationRequired"}: {Disposition: domain.Gone, Fault: "teams_denied"},
		{Status: 404, Code: "WorkflowNotFound"}:               {Disposition: domain.Gone, Fault: domain.FaultWebhookGone},
		{Status: 400, Code: "TriggerInputSchemaMismatch"}:     {Disposition: domain.Rejected, Fault: domain.FaultMessageRejected},
		{Status: 429, RetryAfter: "7"}:                        {Disposition: domain.Throttled, Fault: domain.FaultRateLimited, Wait: 7 * time.Second},
		{Status: 502, Code: "NoResponse"}:                     {Disposition: domain.Retry, Fault: domain.FaultServerError},
		{Status: 403}:                                         {Disposition: domain.Retry, Fault: domain.FaultUnauthorized},
	} {
		got := rig.Answer(t, behaviour)
		if got.Disposition != want.Disposition || got.Fault != want.Fault || got.Wait != want.Wait || got.Fault.Reason().IsZero() {
			t.Errorf("%+v: outcome = %+v, want %+v", behaviour, got, want)
		}
	}
}

func TestBracesAreNotEvaluated(t *testing.T) {
	const typed = "{{DATE(2027-01-02T10:00:00Z, LONG)}} {{{x"
	rig, msg := newRig(t), channeltest.Order()
	msg.Message.Title, msg.Message.Body, msg.Message.Link.Label = "T "+typed, "B "+domain.EscapeMarkdown(typed), typed
	msg.Message.Fields = []domain.Field{{Name: "F", Value: typed}}
	channeltest.Contains(t, rig.Deliver(t, msg).Text, "T "+typed, "B "+typed, "F: "+typed)

	flood := strings.Repeat("{", 5000)
	msg.Message.Title, msg.Message.Body, msg.Message.Footer = flood, flood, flood
	for range 30 {
		msg.Message.Fields = append(msg.Message.Fields, domain.Field{Name: flood, Value: flood})
	}
	channeltest.Lacks(t, string(rig.Deliver(t, msg).Body), "{{")
}

func BenchmarkFormatting(b *testing.B) { channeltest.BenchmarkFormatting(b, newRig(b).Channel) }
