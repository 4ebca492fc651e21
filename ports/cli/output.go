package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"notify/domain"
	"notify/templates/words"
)

// jsonFlag is shared by every command with a result that a script may want.
type jsonFlag struct {
	JSON bool `help:"Print one JSON object a line."`
}

// printer writes results as JSON lines or as text for a terminal.
type printer struct {
	out  *bufio.Writer
	json bool
	err  error
}

func (s *session) printer(flag jsonFlag) *printer {
	return &printer{out: bufio.NewWriter(s.Stdout), json: flag.JSON}
}

// result prints the object for a script, or the text for a person.
func (p *printer) result(object any, format string, args ...any) {
	if !p.json {
		p.text(format, args...)
		return
	}
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(object); p.err == nil {
		p.err = err
	}
}

// text prints a line for a person only.
func (p *printer) text(format string, args ...any) {
	if p.json {
		return
	}
	if _, err := fmt.Fprintln(p.out, strings.TrimRight(printable(fmt.Sprintf(format, args...)), " ")); p.err == nil {
		p.err = err
	}
}

// flush writes out what was printed, also before a failure, and returns that failure or its own.
func (p *printer) flush(err error) error { return cmp.Or(err, p.err, p.out.Flush()) }

// printable keeps a shop's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// oneLine keeps a shop's text from passing for another row.
func oneLine(text string) string { return strings.NewReplacer("\n", " ", "\t", " ").Replace(text) }

func indented(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ")
}

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05Z") }

func plural(count int, one, many string) string {
	return fmt.Sprint(count, " ", words.In(domain.English).Plural(strconv.Itoa(count), []string{one, many}))
}

func (s *session) onTerminal() bool {
	file, ok := s.Stderr.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// withoutLogins cuts short every URL with a login that a message quotes from the arguments.
func withoutLogins(message string, args []string) string {
	for _, arg := range args {
		if _, rest, isURL := strings.Cut(arg, "://"); isURL && (strings.Contains(rest, "@") || strings.Contains(rest, "password=")) {
			message = strings.ReplaceAll(message, "://"+rest, "://…")
		}
	}
	return message
}

// progress shows a bar on a terminal, or a count if total is -1, and nothing elsewhere.
func (s *session) progress(total int, label string) *progressbar.ProgressBar {
	out := io.Discard
	if s.onTerminal() {
		out = s.Stderr
	}
	options := []progressbar.Option{
		progressbar.OptionSetWriter(out), progressbar.OptionSetVisibility(out != io.Discard), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100 * time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0),
	}
	if total < 0 {
		options = append(options, progressbar.OptionShowCount(), progressbar.OptionShowTotalBytes(false))
	}
	return progressbar.NewOptions(total, options...)
}
