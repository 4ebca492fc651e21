package query

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	// maxCandidates is how many numbers a search offers.
	maxCandidates = 20
	// minEnding is the fewest last digits that are looked for. Fewer would match too much to be of use.
	minEnding = 3
)

// numberLabel matches a word that people put before a number.
var numberLabel = lazyregexp.New(`(?i)^[\s#:.]*(?:objedn[aá]vk[ayu]|obj|order|[cč][ií]slo|[cč][ií]s|č|c[.\s]|number|no|nr|n°)`)

// readings returns the plain numbers that a text may mean. A label may be part of the number, as in OBJ-104, so the whole comes first.
func readings(typed string) (numbers []string) {
	const maxLabels = 3
	for range maxLabels + 1 {
		if plain := domain.PlainNumber(typed); plain != "" {
			numbers = append(numbers, plain)
		}
		typed = numberLabel.ReplaceAllString(typed, "")
	}
	return slices.Compact(numbers)
}

// SubjectIndex finds the log's subjects, the latest first, by their domain.PlainNumber.
type SubjectIndex interface {
	SubjectsSpelled(ctx context.Context, shopID, plain string, limit int) ([]string, error)
	SubjectsEnding(ctx context.Context, shopID, plain string, limit int) ([]string, error)
}

// Found is what a typed number may stand for, as the shop writes it.
type Found struct {
	// Exact differ from it only in case, spaces and signs. Similar are the latest others that end in it.
	Exact, Similar []string
}

// Subjects are the best matches.
func (f Found) Subjects() []string {
	if len(f.Exact) > 0 {
		return f.Exact
	}
	return f.Similar
}

// Find looks a number up as people type it, in the log and among what waits.
func (l Log) Find(ctx context.Context, shopID, typed string) (Found, error) {
	waits, err := l.waits(ctx, shopID)
	if err != nil {
		return Found{}, err
	}
	return l.find(ctx, shopID, typed, waits)
}

func (l Log) find(ctx context.Context, shopID, typed string, waits []Wait) (found Found, err error) {
	found, err = l.findWhole(ctx, shopID, typed, waits)
	// People add what else they know, such as the buyer's name.
	words := strings.Fields(typed)
	numeric := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsDigit) })
	if err != nil || len(found.Exact) > 0 || len(numeric) == len(words) {
		return found, err
	}
	bare, err := l.findWhole(ctx, shopID, strings.Join(numeric, " "), waits)
	if len(bare.Exact) > 0 || len(found.Similar) == 0 {
		return bare, err
	}
	return found, err
}

func (l Log) findWhole(ctx context.Context, shopID, typed string, waits []Wait) (found Found, err error) {
	numbers := readings(typed)
	for _, plain := range numbers {
		if len(found.Exact) == 0 {
			logged, err := l.Store.SubjectsSpelled(ctx, shopID, plain, maxCandidates)
			if err != nil {
				return found, err
			}
			found.Exact = candidates(waits, func(number string) bool { return number == plain }, logged, nil)
		}
	}
	if len(found.Exact) == 0 {
		numbers = append(numbers, strings.TrimLeftFunc(domain.PlainNumber(typed), unicode.IsLetter))
	}
	for _, plain := range slices.Compact(numbers) {
		if len(found.Similar) == 0 && utf8.RuneCountInString(plain) >= minEnding {
			logged, err := l.Store.SubjectsEnding(ctx, shopID, plain, maxCandidates+len(found.Exact))
			if err != nil {
				return found, err
			}
			found.Similar = candidates(waits, func(number string) bool { return strings.HasSuffix(number, plain) }, logged, found.Exact)
		}
	}
	return found, nil
}

// candidates puts the matching subjects of what waits before those from the log.
func candidates(waits []Wait, matches func(plain string) bool, logged, except []string) (subjects []string) {
	offer := func(subject string) {
		if len(subjects) < maxCandidates && !slices.Contains(subjects, subject) && !slices.Contains(except, subject) {
			subjects = append(subjects, subject)
		}
	}
	for _, wait := range slices.Backward(waits) {
		if matches(domain.PlainNumber(wait.Subject)) {
			offer(wait.Subject)
		}
	}
	for _, subject := range logged {
		offer(subject)
	}
	return subjects
}
