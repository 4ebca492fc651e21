package email

import (
	"sync/atomic"
	"testing"
	"time"

	"notify/domain"
)

func TestCommandsGoTogetherOnlyWhereTheServerAllowsIt(t *testing.T) {
	withEachRelay(t, func(t *testing.T, pipelines bool) {
		server := &relay{pipelines: pipelines, answer: func(string, int) string { return "" }}
		outcome := sendOrder(t.Context(), server.channel(t))
		if want := map[bool]int{true: 2}[pipelines]; outcome.Disposition != domain.Accepted || server.ahead != want {
			t.Errorf("outcome = %+v, with %d commands sent ahead, want %d", outcome, server.ahead, want)
		}
		<-time.After(idleLife)
	})
}

func TestARefusedRecipientLeavesNoAnswerForTheNextMail(t *testing.T) {
	for answerToData, connections := range map[string]int{"554 no valid recipients": 1, "354 go on": 2, "drop": 2, "late": 2} {
		withEachRelay(t, func(t *testing.T, pipelines bool) {
			var recipients atomic.Int32
			server := &relay{pipelines: pipelines, answer: func(command string, _ int) string {
				switch {
				case command == "RCPT" && recipients.Add(1) == 1:
					return "550 5.1.1 unknown"
				case command != "DATA" || recipients.Load() > 1:
					return ""
				case answerToData == "late":
					<-time.After(time.Minute)
					return "554 no valid recipients"
				}
				return answerToData
			}}
			channel := server.channel(t)
			first, second := sendOrder(t.Context(), channel), sendOrder(t.Context(), channel)
			<-time.After(time.Hour)
			if first.Fault != domain.FaultRecipientRefused || second.Disposition != domain.Accepted || server.taken != 1 {
				t.Errorf("%s: %+v, then %+v; %d mails were taken", answerToData, first, second, server.taken)
			}
			if pipelines && server.opened != connections {
				t.Errorf("%s: %d connections, want %d", answerToData, server.opened, connections)
			}
		})
	}
}
