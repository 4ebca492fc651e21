package console

import (
	"encoding/csv"
	"net/http"
	"strconv"
	"time"

	"notify/app/query"
	"notify/domain"
)

// exportActivity streams all that the filter selects, with a line for each message.
func exportActivity(r *request) error {
	filter := r.activityFilter()
	if len(r.form.Mistakes) > 0 {
		return refusal{http.StatusBadRequest, "unreadable"}
	}
	r.attach(r.Shop.ID+"-"+r.local(r.Now).Format(time.DateOnly)+".csv", domain.CSVContentType)
	// Excel needs a semicolon where a comma is the decimal sign.
	_, _ = r.w.Write([]byte(domain.ByteOrderMark))
	out := csv.NewWriter(r.w)
	out.Comma, out.UseCRLF = rune(r.t("layout.separator")[0]), true
	return r.abortIf(r.writeActivity(out, filter))
}

// abortIf ends a download that has failed half way.
func (r *request) abortIf(err error) error {
	if err == nil {
		return nil
	}
	if r.ctx.Err() == nil {
		r.log.Error("an export was cut short", "shop", r.Shop.ID, "error", err)
	}
	// Only a broken connection tells the browser that the file is not whole.
	panic(http.ErrAbortHandler)
}

func (r *request) writeActivity(out *csv.Writer, filter query.ActivityFilter) error {
	if err := out.Write(r.numbered("csv")); err != nil {
		return err
	}
	for happening, err := range r.use.Log.AllActivity(r.ctx, r.Shop.ID, filter) {
		if err != nil {
			return err
		}
		// The server's limit is for a whole answer, and this one has no limit of length.
		_ = http.NewResponseController(r.w).SetWriteDeadline(time.Now().Add(time.Minute))
		if err := out.WriteAll(r.csvLines(happening)); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (r *request) csvLines(happening query.Happening) [][]string {
	var amount, currency string
	if money := happening.Amount; money != nil {
		amount, currency = r.catalogue.Decimal(money.Number()), money.CurrencyCode()
	}
	_, title, subject, about := r.describeHappening(happening)
	line := func(subject string, rest ...string) []string {
		own := []string{r.local(happening.Entry.At).Format(time.DateTime), domain.InertCell(title), domain.InertCell(subject), domain.InertCell(about), amount, currency}
		return append(own, mapped(rest, domain.InertCell)...)
	}
	switch {
	case len(happening.Waits) > 0:
		return mapped(happening.Waits, func(wait query.Wait) []string {
			return line(wait.Subject, "", "", r.t("wait.status"), "", r.waitText(wait), "")
		})
	case len(happening.Mail.Letters) > 0:
		return mapped(happening.Mail.Letters, func(letter domain.Progress) []string {
			shown := r.ownerChip(letter)
			return line(subject, "", shown.Destination, shown.Label, "", r.progressText(letter), "")
		})
	case len(happening.Deliveries) == 0:
		return [][]string{line(subject, "", "", "", "", r.silence(happening), "")}
	}
	return mapped(happening.Deliveries, func(d domain.Delivery) []string {
		why := joined(" ", r.messageText(happening, d), r.pendingRule(happening))
		return line(subject, r.RuleName(d.Rule().Rule), r.DestinationName(d.Destination), r.statusChip(d.Status).Label, strconv.Itoa(d.Attempts), why, d.ID)
	})
}
