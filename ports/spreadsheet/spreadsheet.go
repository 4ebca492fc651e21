// Package spreadsheet writes the CSV that several ports offer.
package spreadsheet

import (
	"encoding/csv"
	"io"
	"strconv"

	"notify/app/fleet"
	"notify/domain"
)

// WriteUsage writes a line for each shop, with a column for each channel.
func WriteUsage(out io.Writer, report fleet.UsageReport) error {
	lines := [][]string{append([]string{"month", "shop", "name", "events", "messages"}, report.Channels...)}
	for _, shop := range report.Shops {
		line := []string{shop.Month, domain.InertCell(shop.Shop), domain.InertCell(shop.Name), strconv.Itoa(shop.Events), strconv.Itoa(shop.Messages)}
		for _, channel := range report.Channels {
			line = append(line, strconv.Itoa(shop.Channels[channel]))
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(out).WriteAll(lines)
}
