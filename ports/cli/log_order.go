package cli

import (
	"fmt"
	"time"

	"notify/app/query"
	"notify/domain"
)

// shopSubject is a number that a search found in a shop.
type shopSubject struct{ shop, subject string }

// printOrder prints the story of a number as someone typed it. What is no part of that story goes to standard error.
func printOrder(s *session, out *printer, log query.Log, shops []string, typed string) error {
	var exact, similar []shopSubject
	for _, shop := range shops {
		found, err := log.Find(s.ctx, shop, typed)
		if err != nil {
			return err
		}
		for _, subject := range found.Exact {
			exact = append(exact, shopSubject{shop, subject})
		}
		for _, subject := range found.Similar {
			similar = append(similar, shopSubject{shop, subject})
		}
	}
	note := func(format string, args ...any) {
		fmt.Fprintln(s.Stderr, printable(oneLine(fmt.Sprintf(format, args...))))
	}
	switch {
	case len(exact)+len(similar) == 0:
		note("notify: the log has nothing about %q. Check the number, or give only its last three or more digits; "+
			"if it is right, no rule listened at the time or no webhook came, and `notify doctor` checks the sources", typed)
	case len(exact) == 0:
		note("notify: no number is exactly %q. The latest that end like it:", typed)
	case len(similar) > 0:
		note("notify: other numbers end like %q:", typed)
	}
	for _, candidate := range similar {
		note("  %s  %s", candidate.shop, candidate.subject)
	}
	if len(exact) == 0 {
		if err := printGaps(s, log, shops, note); err != nil {
			return err
		}
		if len(similar) == 1 {
			exact = similar
		}
	}
	for _, match := range exact {
		story, err := log.StoryOf(s.ctx, match.shop, match.subject)
		if err != nil {
			return err
		}
		printStory(out, story)
	}
	return nil
}

func printGaps(s *session, log query.Log, shops []string, note func(format string, args ...any)) error {
	// A number is one shop's, and the gaps of a whole fleet would bury that shop's.
	const maxShops = 20
	if len(shops) > maxShops {
		note("notify: add --shop to see when that shop may have missed something")
		return nil
	}
	for _, shop := range shops {
		gaps, err := log.Gaps(s.ctx, shop, time.Time{}, time.Time{})
		if domain.CodeOf(err) == domain.Internal { // an erased shop has none
			return err
		}
		for _, gap := range gaps {
			note("  %s  may have missed something %s", shop, gap.Describe())
		}
	}
	return nil
}

func printStory(out *printer, story query.Story) {
	waits, behind := map[domain.EntryID]query.Wait{}, map[domain.EntryID]string{}
	for _, wait := range story.Waits {
		waits[wait.Webhook] = wait
	}
	for _, delivery := range story.Deliveries {
		if delivery.Hold == domain.HoldBehind {
			behind[delivery.Entry] = delivery.Explain()
		}
	}
	for _, entry := range story.Entries {
		line := lineOf(entry)
		line.Waiting = behind[entry.ID]
		if wait, waiting := waits[entry.ID]; waiting {
			line.Subject, line.Waiting = wait.Subject, wait.Describe()
		}
		line.print(out, line)
		if line.Waiting != "" {
			out.text("%6s  waiting: %s", "", oneLine(line.Waiting))
		}
	}
}
