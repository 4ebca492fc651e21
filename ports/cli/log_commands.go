package cli

import (
	"cmp"
	"encoding/json"
	"html"
	"iter"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/domain"
)

type logCommand struct {
	List   logListCommand   `cmd:"" default:"withargs" help:"List entries, oldest first. This is the default."`
	Show   logShowCommand   `cmd:"" help:"Show one entry with its payload: a webhook's body, a detail or a message."`
	Verify logVerifyCommand `cmd:"" help:"Check that the log has not been altered, and print its head."`
}

// Help shows the default command's flags, which kong lists only under its own name.
func (logCommand) Help() string {
	return "Without a command it lists entries; `notify log list --help` has all the flags.\n\n" +
		"\tnotify log --shop kavarna --since 2h\n\tnotify log --order 2026000123"
}

type logListCommand struct {
	Shop  string             `placeholder:"SHOP" help:"Only this shop's."`
	Type  []domain.EntryType `placeholder:"TYPE" xor:"order" help:"Only of these types, such as webhook.received."`
	Since duration           `placeholder:"DURATION" xor:"since" help:"Only the latest, such as 2h or 7d."`
	Order string             `placeholder:"NUMBER" xor:"order,since" help:"All that concerns one order or other entity, from webhook to message. Its last digits will do."`
	jsonFlag
}

type entryLine struct {
	ID        string           `json:"id"`
	Shop      string           `json:"shop"`
	Type      domain.EntryType `json:"type"`
	At        time.Time        `json:"at"`
	Trace     string           `json:"trace"`
	Subject   string           `json:"subject,omitempty"`
	By        string           `json:"by,omitempty"`
	Duplicate bool             `json:"duplicate,omitempty"`
	Summary   string           `json:"summary"`
	Facts     domain.Fact      `json:"facts"`
	// Waiting says, under --order, what a webhook or a message still waits for.
	Waiting string `json:"waiting,omitempty"`
}

func lineOf(entry domain.Entry) entryLine {
	received, _ := entry.Fact.(domain.WebhookReceived)
	return entryLine{
		ID: entry.ID.String(), Shop: entry.Shop, Type: entry.Fact.Type(), At: entry.At, Trace: entry.TraceID().String(),
		Subject: entry.Subject, By: entry.By.String(), Duplicate: received.RepeatOf != 0, Summary: entry.Fact.Describe(),
		Facts: domain.InEnglish(entry.Fact),
	}
}

func (l entryLine) print(out *printer, object any) {
	summary := l.Summary
	if l.Subject != "" && !strings.Contains(summary, l.Subject) {
		summary = l.Subject + ": " + summary
	}
	if l.By != "" {
		summary = strings.TrimSuffix(summary, ".") + ", by " + l.By
	}
	out.result(object, "%6s  %s  %s  %-19s %s", l.ID, stamp(l.At), l.Shop, l.Type, oneLine(summary))
}

func (c logListCommand) Run(s *session) error {
	for _, entryType := range c.Type {
		if known := domain.EntryTypes(); !slices.Contains(known, entryType) {
			return usagef("--type: unknown type %q%s", entryType, domain.Choices(entryType, known))
		}
	}
	return s.withUseCases(func(use UseCases, _ Archive) error {
		shops, err := use.Log.LoggedShops(s.ctx, c.Shop)
		if err != nil {
			return err
		}
		out := s.printer(c.jsonFlag)
		if c.Order != "" {
			return out.flush(printOrder(s, out, use.Log, shops, c.Order))
		}
		for entry, err := range c.entries(s, use) {
			if err = cmp.Or(err, out.err); err != nil {
				return out.flush(err)
			}
			line := lineOf(entry)
			line.print(out, line)
		}
		return out.flush(nil)
	})
}

func (c logListCommand) entries(s *session, use UseCases) iter.Seq2[domain.Entry, error] {
	filter := app.EntryFilter{Types: c.Type}
	if c.Since != 0 {
		filter.Since = use.Now().Add(-time.Duration(c.Since))
	}
	if c.Shop == "" {
		return use.Log.AllEntries(s.ctx, filter)
	}
	return use.Log.Entries(s.ctx, c.Shop, filter)
}

type logShowCommand struct {
	Entry domain.EntryID `arg:"" help:"The entry's id."`
	jsonFlag
}

type shownLine struct {
	entryLine
	Erased  bool           `json:"erased,omitempty"`
	Payload domain.Payload `json:"payload,omitzero"`
	Body    string         `json:"body,omitempty"`
}

func (c logShowCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		shown, err := use.Log.ShowAny(s.ctx, c.Entry)
		if err != nil {
			return err
		}
		line := shownLine{entryLine: lineOf(shown.Entry), Erased: shown.Erased, Payload: shown.Payload}
		if shown.Payload.Webhook != nil {
			line.Body = string(shown.Payload.Webhook.Body)
		}
		out := s.printer(c.jsonFlag)
		line.print(out, line)
		if shown.Erased {
			out.text("Its payload was erased.")
		} else if !c.JSON {
			err = printPayload(out, shown.Payload)
		}
		return out.flush(err)
	})
}

// printPayload follows the payload's JSON with its body, which is hard to read there or left out.
func printPayload(out *printer, payload domain.Payload) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(payload); err != nil || text.String() == "{}\n" {
		return err
	}
	switch {
	case payload.Webhook != nil:
		text.Write(payload.Webhook.Body)
	case payload.Outbound != nil:
		text.WriteString(html.UnescapeString(payload.Outbound.Message.Body))
	}
	out.text("%s", strings.TrimSuffix(text.String(), "\n"))
	return nil
}

type logVerifyCommand struct {
	// A pointer, so that a script's empty variable is refused and does not weaken the check.
	Head *string `placeholder:"HEAD" help:"A head printed earlier. With it, entries cut from the end are found too."`
	jsonFlag
}

type verifiedLine struct {
	OK      bool   `json:"ok"`
	Entries int64  `json:"entries"`
	Head    string `json:"head,omitempty"`
	Error   string `json:"error,omitempty"`
}

func (c logVerifyCommand) Run(s *session) error {
	var earlier domain.Head
	if c.Head != nil {
		var err error
		if earlier, err = domain.ParseHead(*c.Head); err != nil {
			return usagef("--head: %v", err)
		}
	}
	return s.withUseCases(func(_ UseCases, archive Archive) error {
		bar := s.progress(-1, "Verifying")
		verified, err := archive.Verify(s.ctx, earlier, func(entries int) { _ = bar.Add(entries) })
		_ = bar.Finish()
		out := s.printer(c.jsonFlag)
		if err != nil {
			if c.JSON {
				out.result(verifiedLine{Error: err.Error()}, "")
			}
			return out.flush(err)
		}
		out.result(verifiedLine{OK: true, Entries: verified.Entries, Head: verified.Head.String()},
			"The log is intact: %s.\nhead %s", plural(int(verified.Entries), "entry", "entries"), verified.Head)
		return out.flush(nil)
	})
}
