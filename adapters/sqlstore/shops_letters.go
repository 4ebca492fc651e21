package sqlstore

import (
	"context"

	"notify/app"
	"notify/domain"
)

// LetterStates implements access.MailStore.
func (s *Store) LetterStates(ctx context.Context, shopID string, keys []string) (map[string]domain.LetterState, error) {
	var rows []struct {
		Letter string              `db:"letter"`
		Status domain.LetterStatus `db:"status"`
		Fault  domain.Fault        `db:"fault"`
		At     int64               `db:"at"`
	}
	err := s.pool(ctx).selectAll(&rows, `SELECT letter, status, fault, at FROM letters WHERE shop = ? AND `+s.engine.amongTexts("letter"),
		shopID, s.engine.texts(keys))
	states := make(map[string]domain.LetterState, len(rows))
	for _, row := range rows {
		states[row.Letter] = domain.LetterState{Status: row.Status, Fault: row.Fault, At: fromMicros(row.At)}
	}
	return states, err
}

func (t *tx) noteLetters(notes []app.LetterNote) {
	for _, note := range notes {
		t.batch.do(`INSERT INTO letters (shop, letter, status, fault, at) VALUES (?, ?, ?, ?, ?)
			ON CONFLICT (shop, letter) DO UPDATE SET status = excluded.status, fault = excluded.fault, at = excluded.at`,
			note.Shop, note.Key, string(note.Status), string(note.Fault), micros(note.At))
	}
}
