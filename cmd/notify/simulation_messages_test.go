package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"notify/adapters/sandbox/inbox"
)

type claimKind string

const (
	claimNew       claimKind = "new order"
	claimBig       claimKind = "big order"
	claimPaid      claimKind = "payment"
	claimCancelled claimKind = "cancellation"
	claimUnpaid    claimKind = "reminder"
	claimDeleted   claimKind = "deletion"

	claimImport       claimKind = "notice of an import"
	claimConcern      claimKind = "notice of a concern"
	claimMended       claimKind = "notice of a concern's end"
	claimUnreadChange claimKind = "notice of an unread change"
	claimUnknown      claimKind = "unknown message"
)

// claim is what one received message says.
type claim struct {
	kind claimKind
	// code is the order's, or the id of what a notice is about.
	code string
	// total is in hundredths, and zero in a message without the order's detail.
	total int64
	// count is that of imported orders.
	count int
	// waited is how long a reminder says that the order has been unpaid.
	waited time.Duration

	to, text string
	at       time.Time
	// number and moment place it among the messages and among the shop's changes.
	number, moment int
	// replyTo is the number of the first message of its thread, or zero.
	replyTo int
	// skewed says that Notify's clock was wrong when it came, and blind that Shoptet's API was failing.
	skewed, blind bool
}

func (c claim) String() string {
	return fmt.Sprintf("%q, to %s on %s,", c.text, c.to, c.at.Format("Jan 2 15:04:05"))
}

const orderWords = `(?P<code>\S+)(?: for CZK (?P<total>[\d,]+\.\d\d))?`

// titlePatterns read the built-in English titles.
var titlePatterns = map[claimKind]*regexp.Regexp{
	claimNew:          regexp.MustCompile(`^New order ` + orderWords + `$`),
	claimBig:          regexp.MustCompile(`^Big order ` + orderWords + `$`),
	claimPaid:         regexp.MustCompile(`^Order ` + orderWords + ` is paid$`),
	claimCancelled:    regexp.MustCompile(`^Order ` + orderWords + ` was cancelled$`),
	claimUnpaid:       regexp.MustCompile(`^Order ` + orderWords + ` is still unpaid after (?P<waited>.+)$`),
	claimImport:       regexp.MustCompile(`^(?P<count>\d+) older orders? (?:was|were) imported$`),
	claimConcern:      regexp.MustCompile(`^[^“]*“(?P<code>\w+)”(?: needs attention| waits? for .*| (?:is|are) being tried again| is failing)?$`),
	claimMended:       regexp.MustCompile(`^(?:The source|Messages reach) “(?P<code>\w+)” (?:works )?again$`),
	claimUnreadChange: regexp.MustCompile(`^Order (?P<code>\S+) changed, and the detail is missing$`),
}

var eventKinds = map[string]claimKind{
	"order.created": claimNew, "order.paid": claimPaid, "order.cancelled": claimCancelled, "order.deleted": claimDeleted,
}

func readClaim(message inbox.Received) claim {
	c := claim{kind: claimUnknown, to: message.Name, at: message.At, number: message.Number, replyTo: message.ReplyTo}
	if message.Kind == inbox.HTTP {
		c.readEvent(message.Body)
	} else {
		title, _, _ := strings.Cut(cmp.Or(message.Subject, message.Text), "\n")
		if message.Header.Get("References") != "" {
			// A thread's subject only names the order, and the title leads the body.
			title, _, _ = strings.Cut(strings.TrimSpace(strings.TrimPrefix(message.Text, "Subject: "+title)), "\n")
		}
		c.readTitle(plainSpaces.Replace(title))
	}
	if c.kind == claimNew && strings.Contains(message.Text, "could not be judged") {
		c.kind = claimBig // without the detail, that rule sends the short built-in message
	}
	return c
}

func (c *claim) readEvent(body []byte) {
	var event struct {
		Type string
		Data struct {
			Code  string `json:"order_id"`
			Total int64
		}
	}
	c.text = string(body)
	if json.Unmarshal(body, &event) == nil && eventKinds[event.Type] != "" {
		c.kind, c.code, c.total = eventKinds[event.Type], event.Data.Code, event.Data.Total
		c.text = fmt.Sprint(event.Type, " ", c.code, " ", c.total)
	}
}

func (c *claim) readTitle(title string) {
	c.text = title
	for kind, pattern := range titlePatterns {
		match := pattern.FindStringSubmatch(title)
		if match == nil {
			continue
		}
		parts := map[string]string{}
		for i, name := range pattern.SubexpNames() {
			parts[name] = match[i]
		}
		// A part that the title lacks is zero.
		c.kind, c.code, c.waited = kind, parts["code"], readDuration(parts["waited"])
		c.total, _ = strconv.ParseInt(strings.NewReplacer(",", "", ".", "").Replace(parts["total"]), 10, 64)
		c.count, _ = strconv.Atoi(parts["count"])
	}
}

var durationPart = regexp.MustCompile(`(\d+) (day|hour|minute)`)

func readDuration(text string) (length time.Duration) {
	units := map[string]time.Duration{"day": 24 * time.Hour, "hour": time.Hour, "minute": time.Minute}
	for _, part := range durationPart.FindAllStringSubmatch(text, -1) {
		count, _ := strconv.Atoi(part[1])
		length += time.Duration(count) * units[part[2]]
	}
	return length
}
