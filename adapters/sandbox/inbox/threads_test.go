package inbox_test

import (
	"bufio"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/adapters/sandbox/inbox"
)

const firstTS = "1700000000.000001"

func callSlack(in *inbox.Inbox, method, channel, fields string) string {
	return call(http.MethodPost, in.PageURL(), fmt.Sprintf(`{"channel":%q,%s}`, channel, fields), func(r *http.Request) {
		r.URL.Path = "/slack/api/" + method
		r.Header.Set("Authorization", "Bearer "+in.SlackToken("a"))
	})
}

func TestSlacksWebAPIRefusesWithA200AndTakesARepeat(t *testing.T) {
	in := start(t, inbox.Config{NoRateLimits: true})
	sales, text := in.SlackChannel("sales"), `"text":"a","client_msg_id":"1"`
	for _, step := range []struct{ method, channel, fields, want string }{
		{"chat.postMessage", "#sales", text, firstTS},
		{"chat.postMessage", sales, text, "1700000000.000002"},
		{"chat.postMessage", "C0", text, "channel_not_found"},
		{"chat.postMessage", sales, `"text":""`, "no_text"},
		{"chat.update", "#sales", text + `,"ts":"` + firstTS + `"`, "channel_not_found"},
		{"chat.update", in.SlackChannel("other"), text + `,"ts":"` + firstTS + `"`, "message_not_found"},
		{"chat.update", sales, `"text":"` + strings.Repeat("ž", 2001) + `","ts":"` + firstTS + `"`, "msg_too_long"},
		{"chat.update", sales, `"text":"` + strings.Repeat("ž", 2000) + `","ts":"` + firstTS + `"`, `"ok":true`},
	} {
		channeltest.Contains(t, callSlack(in, step.method, step.channel, step.fields), "200 ", step.want)
	}
}

func TestSlackLimitsPostsForEachChannelAndEditsApart(t *testing.T) {
	in := start(t, inbox.Config{Clock: func() time.Time { return time.Unix(1, 0) }})
	sales := in.SlackChannel("sales")
	taken := func(method, channel string) (count int) {
		for range 60 {
			if strings.HasPrefix(callSlack(in, method, channel, `"text":"a","ts":"`+firstTS+`"`), "200") {
				count++
			}
		}
		return count
	}
	if got := fmt.Sprint(taken("chat.postMessage", sales), taken("chat.update", sales), taken("chat.postMessage", "general")); got != "5 50 5" {
		t.Errorf("taken: %s", got)
	}
}

func TestMailIsThreadedByItsReferences(t *testing.T) {
	in := start(t, inbox.Config{})
	var answers []int
	for i, headers := range []string{"References: <a@x>\n", "References: <b@x>\n", "", "References: <a@x> <c@x>\n"} {
		if err := sendMail(in, headers); err != nil {
			t.Fatal(err)
		}
		answers = append(answers, in.Messages()[i].ReplyTo)
	}
	if fmt.Sprint(answers) != "[0 0 0 1]" {
		t.Errorf("they reply to %v", answers)
	}
}

func TestThePageShowsAThreadGrowingAndItsFirstMessageChanging(t *testing.T) {
	in := start(t, inbox.Config{})
	sales := in.SlackChannel("sales")
	callSlack(in, "chat.postMessage", sales, `"text":"unpaid"`)
	stream, err := http.Get(in.PageURL() + "arrivals?after=1")
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	lines := bufio.NewScanner(stream.Body)
	next := func() string {
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "data: ") {
			continue
		}
		return lines.Text()
	}
	callSlack(in, "chat.postMessage", sales, `"text":"a payment","reply_broadcast":true,"thread_ts":"`+firstTS+`"`)
	channeltest.Contains(t, next(), `"number":1`, `"fresh":true`, "unpaid", "1 reply", "also in channel")
	callSlack(in, "chat.update", sales, `"text":"settled","ts":"`+firstTS+`"`)
	channeltest.Contains(t, next(), `"number":1`, `"fresh":false`, "settled", "edited")

	page := call(http.MethodGet, in.PageURL(), "")
	channeltest.Contains(t, page, "settled", "a payment", `data-latest="2"`)
	channeltest.Lacks(t, page, "unpaid", `<article id="m2"`)
}
