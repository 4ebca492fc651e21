// Package spreadsheet writes the CSV that several ports offer.
package spreadsheet

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"

	"notify/app/fleet"
)

// ContentType is that of the files.
const ContentType = "text/csv; charset=utf-8"

// ByteOrderMark begins a file for Excel, which reads UTF-8 only after it.
const ByteOrderMark = "\ufeff"

var (
	// formulaStart also looks behind a separator, for a spreadsheet that splits the line by another than the file's.
	formulaStart = regexp.MustCompile(`(^\s*|[,;\t\r\n]"?)([=+\-@＝＋－＠])`)
	// reshaped is what a spreadsheet would turn into another number or a date: 007, 1E5, 3/4, a long code.
	reshaped = regexp.MustCompile(`^(0\d+|\d{12,}|\d+[eE]\d+|\d+[-/.:]\d[-/.:\d]*)$`)
)

// Text keeps a shop's text from being a formula or a number in a spreadsheet.
func Text(cell string) string {
	if reshaped.MatchString(cell) {
		return "'" + cell
	}
	return formulaStart.ReplaceAllString(cell, "$1'$2")
}

// WriteUsage writes a line for each shop, with a column for each channel.
func WriteUsage(out io.Writer, report fleet.UsageReport) error {
	lines := [][]string{append([]string{"month", "shop", "name", "events", "messages"}, report.Channels...)}
	for _, shop := range report.Shops {
		line := []string{shop.Month, Text(shop.Shop), Text(shop.Name), strconv.Itoa(shop.Events), strconv.Itoa(shop.Messages)}
		for _, channel := range report.Channels {
			line = append(line, strconv.Itoa(shop.Channels[channel]))
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(out).WriteAll(lines)
}
