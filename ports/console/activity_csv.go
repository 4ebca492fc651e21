package console

import (
	"encoding/csv"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"notify/app/query"

	"notify/domain"
)

var (
	// formulaStart also looks behind a separator, for a spreadsheet that splits the line by another than the file's.
	formulaStart = regexp.MustCompile(`(^\s*|[,;\t\r\n]"?)([=+\-@＝＋－＠])`)
	// reshaped is what a spreadsheet would turn into another number or a date: 007, 1E5, 3/4, a long code.
	reshaped = regexp.MustCompile(`^(0\d+|\d{12,}|\d+[eE]\d+|\d+[-/.:]\d[-/.:\d]*)$`)
)

// asText keeps a shop's text from being a formula or a number in a spreadsheet.
func asText(cell string) string {
	if reshaped.MatchString(cell) {
		return "'" + cell
	}
	return formulaStart.ReplaceAllString(cell, "$1'$2")
}

// exportActivity streams all that the filter selects, a page at a time, with a line for each message.
func exportActivity(v *request) error {
	filter := v.activityFilter()
	if len(v.form.Mistakes) > 0 {
		return refusal{http.StatusBadRequest, "unreadable"}
	}
	filter.Limit = 200
	found, err := v.use.Log.Activity(v.ctx, v.Shop.ID, filter)
	if err != nil {
		return err
	}
	v.attach(v.Shop.ID+"-"+v.local(v.Now).Format(time.DateOnly)+".csv", "text/csv; charset=utf-8")
	// Excel needs the mark to read UTF-8, and a semicolon where a comma is the decimal sign.
	_, _ = v.w.Write([]byte("\ufeff"))
	out := csv.NewWriter(v.w)
	out.Comma, out.UseCRLF = rune(v.t("layout.separator")[0]), true
	lines := [][]string{v.numbered("csv")}
	for err == nil {
		for _, happening := range found.Items {
			lines = append(lines, v.csvLines(happening)...)
		}
		// The server's limit is for a whole answer, and this one has no limit of length.
		_ = http.NewResponseController(v.w).SetWriteDeadline(time.Now().Add(time.Minute))
		if err = out.WriteAll(lines); err == nil && found.Next == 0 {
			return nil
		}
		if lines, filter.Before = lines[:0], found.Next; err == nil {
			found, err = v.use.Log.Activity(v.ctx, v.Shop.ID, filter)
		}
	}
	if v.ctx.Err() == nil {
		v.log.Error("an export was cut short", "shop", v.Shop.ID, "error", err)
	}
	// Only a broken connection tells the browser that the file is not whole.
	panic(http.ErrAbortHandler)
}

func (v *request) csvLines(happening query.Happening) [][]string {
	entry, detail := happening.Entry, happening.Event.Detail
	var amount, currency string
	if money := detail.Amount(); money != nil {
		amount, currency = v.catalogue.Decimal(money.Number()), money.CurrencyCode()
	}
	_, title := v.headline(entry)
	line := func(rest ...string) []string {
		own := []string{v.local(entry.At).Format(time.DateTime), asText(title), asText(entry.Subject), asText(personOf(detail)), amount, currency}
		return append(own, mapped(rest, asText)...)
	}
	if len(happening.Deliveries) == 0 {
		return [][]string{line("", "", "", "", v.silence(entry), "")}
	}
	return mapped(happening.Deliveries, func(d domain.Delivery) []string {
		return line(d.Rule().Rule, d.Destination, v.statusChip(d.Status).Label, strconv.Itoa(d.Attempts), v.progressText(d.Progress), d.ID)
	})
}
