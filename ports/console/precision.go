package console

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"notify/domain"
)

var precisionEntry = regexp.MustCompile(`^\s*([^\s:=]+)\s*[\s:=]\s*(-?\d{1,9})\s*$`)

// precisionText writes a source's precision for its form: "HUF: 0, JPY: 0".
func precisionText(precision map[string]int) string {
	var entries []string
	for _, code := range slices.Sorted(maps.Keys(precision)) {
		entries = append(entries, fmt.Sprintf("%s: %d", code, precision[code]))
	}
	return strings.Join(entries, ", ")
}

// parsePrecision reads what precisionText writes. The source's adapter checks the codes and the range.
func parsePrecision(text string) (map[string]int, domain.Problems) {
	mistake := domain.Problems{{Path: "precision", Message: "write each currency once, with its decimal places, such as HUF: 0, JPY: 0"}}
	precision := map[string]int{}
	for entry := range strings.FieldsFuncSeq(strings.Trim(text, "{}"), func(r rune) bool { return r == ',' || r == ';' }) {
		parts := precisionEntry.FindStringSubmatch(strings.ToUpper(entry))
		if parts == nil {
			return nil, mistake
		}
		if _, repeated := precision[parts[1]]; repeated {
			return nil, mistake
		}
		precision[parts[1]], _ = strconv.Atoi(parts[2])
	}
	return precision, nil
}
