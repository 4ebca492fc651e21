package sqlstore

import (
	"context"
	"slices"
	"unicode"

	"notify/domain"
)

var subjectsTable = newTable("subjects", "generation, key, subject, entry", "ON CONFLICT DO NOTHING")

// subjectKey spells a plain number backwards, so that those that end alike are neighbours in the index. Its last character
// stays last: ten consecutive orders then go to one page, where each would cost the commit a page of its own.
func subjectKey(plain string) (backwards, last string) {
	runes := []rune(plain)
	split := max(len(runes)-1, 0)
	slices.Reverse(runes[:split])
	return string(runes[:split]), string(runes[split:])
}

func subjectRow(generation int64, subject string, entry int64) []any {
	backwards, last := subjectKey(domain.PlainNumber(subject))
	return []any{generation, backwards + last, subject, entry}
}

func (b *batch) projectSubject(generation int64, entry domain.Entry) {
	switch entry.Fact.(type) {
	case domain.DeliveryQueued, domain.RuleChanged:
		return
	}
	if subject := (projectionKey{generation, entry.Subject}); entry.Subject != "" && subject != b.projections.subject {
		b.projections.subject = subject
		b.insert(subjectsTable, subjectRow(generation, entry.Subject, int64(entry.ID))...)
	}
}

// SubjectsSpelled implements query.Store.
func (s *Store) SubjectsSpelled(ctx context.Context, shopID, plain string, limit int) (subjects []string, err error) {
	backwards, last := subjectKey(plain)
	err = s.pool(ctx).selectAll(&subjects, `SELECT subject FROM subjects WHERE `+inGeneration+` AND key = ? ORDER BY entry DESC LIMIT ?`,
		storable(shopID), backwards+last, limit)
	return subjects, err
}

// SubjectsEnding implements query.Store. A plain number has none of LIKE's special characters.
func (s *Store) SubjectsEnding(ctx context.Context, shopID, plain string, limit int) (subjects []string, err error) {
	backwards, last := subjectKey(plain)
	err = s.pool(ctx).selectAll(&subjects, `SELECT subject FROM subjects
		WHERE `+inGeneration+` AND key > ? AND key < ? AND key LIKE ? ORDER BY entry DESC LIMIT ?`,
		storable(shopID), backwards, backwards+string(unicode.MaxRune), "%"+last, limit)
	return subjects, err
}
