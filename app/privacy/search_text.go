package privacy

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"notify/app"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// scan reads every payload of the shop, for what no tag leads to: the address where no adapter took it for the buyer's,
// a webhook that is not routed yet, and one about the buyer's order or payment that is unreadable, or was stored before these had tags.
func (s *search) scan(ctx context.Context, email string) error {
	mentions := mentionsOf(email)
	s.emails = withAll(s.emails, email)
	for searched, first := 0, true; first || searched < len(s.ids); first = false {
		ids := map[string]bool{}
		for _, id := range s.ids[searched:] {
			ids[id] = true
		}
		searched = len(s.ids)
		found, err := s.Store.ScanPayloads(ctx, s.shop.ID, func(text []byte) bool {
			return quotesAny(text, ids) || first && mentions.mayBeIn(text)
		})
		for i := 0; i < len(found) && err == nil; i++ {
			err = s.examine(found[i], mentions)
		}
		if err == nil {
			err = s.followKnown(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *search) examine(id domain.EntryID, mentions mentions) error {
	if s.claimed[id] {
		return nil
	}
	entry, err := app.EntryByID(s.view, id)
	if err != nil {
		return err
	}
	if entry.Arrival().Source != "" {
		r, err := s.readEntry(entry, s.tags)
		switch {
		case err != nil:
			return err
		case overlap(r.buyers, app.BuyerTags(s.Store, s.shop.ID, "", domain.Buyer{Email: mentions.emails[0]})):
			return s.takeOwn(entry, s.tags, true)
		}
		if !r.bare {
			s.candidates = append(s.candidates, r)
		}
	}
	return s.takeIfMentioned(entry, mentions)
}

// scanUntagged is for a shop system's requests, which can come by the thousand. It reads only
// the webhooks that could not be tagged, and the old configuration, for the addresses learnt so far.
func (s *search) scanUntagged(ctx context.Context) error {
	filters := []app.EntryFilter{{Rare: domain.RuleChanged{}.Type()}, {Rare: domain.ShopChanged{}.Type()}}
	for entry, err := range app.Entries(s.view, app.EntryFilter{Rare: domain.WebhookUnreadable{}.Type()}) {
		if err == nil {
			err = s.considerID(entry.Trace)
		}
		if err != nil {
			return err
		}
		// The webhook, and its repeats.
		filters = append(filters, app.EntryFilter{Page: app.Page{After: entry.Trace - 1, Before: entry.Trace + 1}},
			app.EntryFilter{Trace: entry.Trace, Types: domain.TypesOf(domain.WebhookReceived{}, domain.WebhookRecovered{})})
	}
	if err := s.followTies(ctx); err != nil || len(s.emails) == 0 {
		return err
	}
	mentions := mentionsOf(s.emails...)
	for _, filter := range filters {
		for entry, err := range app.Entries(s.view, filter) {
			if err == nil && entry.TraceID() <= s.request {
				err = s.takeIfMentioned(entry, mentions)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// takeIfMentioned leaves a rule's present version, which is no more than a copy of the configuration.
func (s *search) takeIfMentioned(entry domain.Entry, mentions mentions) error {
	if changed, ok := entry.Fact.(domain.RuleChanged); ok {
		if rule := s.shop.Rule(changed.Rule); rule != nil && rule.State.Version == changed.Version {
			return nil
		}
	}
	payload, err := payloadOf(s.view, entry.ID)
	if payload != nil && err == nil && mentions.in(textOf(*payload)) {
		s.take(record{Entry: entry, shared: true})
	}
	return err
}

// quotesAny reports whether one of the strings or members' numbers in a JSON text is wanted.
func quotesAny(text []byte, wanted map[string]bool) bool {
	// Looking for a few is quicker than taking the text apart.
	const few = 16
	if len(wanted) <= few && !containsAny(text, wanted) {
		return false
	}
	for part := range bytes.SplitSeq(text, []byte{'"'}) {
		if len(part) > 0 && part[0] == ':' {
			part = bytes.Trim(part, ":,}] \t\r\n")
		}
		if wanted[string(part)] {
			return true
		}
	}
	return false
}

func containsAny(text []byte, wanted map[string]bool) bool {
	for one := range wanted {
		if bytes.Contains(text, []byte(one)) {
			return true
		}
	}
	return false
}

// mentions finds whole addresses, so that jan@example.com is not found in dejan@example.com.
type mentions struct {
	emails []string
	whole  *regexp.Regexp
	// pieces are the first address's runs of letters and digits, which no escaping changes.
	pieces [][]byte
}

var plainRun = lazyregexp.New(`[a-z0-9]+`)

func mentionsOf(emails ...string) mentions {
	quoted := make([]string, len(emails))
	for i, email := range emails {
		quoted[i] = regexp.QuoteMeta(email)
	}
	return mentions{
		emails: emails, pieces: plainRun.FindAll([]byte(emails[0]), -1),
		// An apostrophe is a quotation mark unless a letter is before it, as in o'brien@example.com.
		whole: regexp.MustCompile(`(^|[^\pL\pN._+'-])[.']*(` + strings.Join(quoted, "|") + `)\.*($|[^\pL\pN.-])`),
	}
}

// mayBeIn rules most payloads out before they are decoded. It changes the text.
func (m mentions) mayBeIn(text []byte) bool {
	for i, c := range text {
		if 'A' <= c && c <= 'Z' {
			text[i] = c + 'a' - 'A'
		}
	}
	return !slices.ContainsFunc(m.pieces, func(piece []byte) bool { return !endsARun(text, piece) })
}

// endsARun reports whether the piece is somewhere in the text with no letter or digit after it, so that "jan" is not
// taken to be in "Jana". What comes before it says nothing, since an escape such as %40 ends in a digit.
func endsARun(text, piece []byte) bool {
	for {
		at := bytes.Index(text, piece)
		if at < 0 {
			return false
		}
		if end := at + len(piece); end == len(text) || !isPlain(text[end]) {
			return true
		}
		text = text[at+1:]
	}
}

func isPlain(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }

var (
	jsonEscape = lazyregexp.New(`\\u[0-9a-fA-F]{4}`)
	// unescaped undoes what JSON, forms and Markdown do to an address and to the text beside it.
	unescaped = strings.NewReplacer("%40", "@", "%2b", "+", "%20", " ", `\n`, " ", `\r`, " ", `\t`, " ", `\\`, "", `\`, "")
)

func (m mentions) in(text string) bool {
	text = jsonEscape.ReplaceAllStringFunc(text, func(escape string) string {
		char, _ := strconv.Unquote(`"` + escape + `"`) // half a surrogate pair is no part of an address
		return cmp.Or(char, " ")
	})
	text = unescaped.Replace(strings.ToLower(html.UnescapeString(text)))
	return slices.ContainsFunc(m.emails, func(email string) bool { return strings.Contains(text, email) }) && m.whole.MatchString(text)
}

func textOf(payload domain.Payload) string {
	if payload.Webhook != nil {
		return string(payload.Webhook.Body)
	}
	if payload.Outbound != nil {
		// An owner who once bought in their own shop is the recipient of everyone's orders.
		msg := *payload.Outbound
		msg.Recipient, payload.Outbound = "", &msg
	}
	text, _ := json.Marshal(payload) // it was read from JSON
	return string(text)
}
