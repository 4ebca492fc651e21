package sqlstore

import (
	"context"

	"notify/domain"
)

func (t *tx) rememberErased(tags []domain.ErasedTag) {
	for _, tag := range tags {
		t.batch.do(`INSERT INTO erased_tags (shop, tag, entry, at, expires_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT (shop, tag)
			DO UPDATE SET entry = excluded.entry, at = excluded.at, expires_at = excluded.expires_at WHERE excluded.entry > erased_tags.entry`,
			t.shopID, tag.Tag, int64(tag.Request), micros(tag.At), orNull(micros(tag.Expires)))
	}
}

// ErasedTags implements app.View.
func (v *view) ErasedTags(tags []string) ([]domain.ErasedTag, error) {
	var rows []struct {
		Tag       string
		Entry, At int64
	}
	engine := v.store.engine
	err := v.selectAll(&rows, `SELECT tag, entry, at FROM erased_tags WHERE shop = ? AND `+engine.amongTexts("tag")+`
		AND (expires_at IS NULL OR expires_at > ?)`, v.shopID, engine.texts(tags), micros(v.store.config.Clock()))
	erased := make([]domain.ErasedTag, len(rows))
	for i, row := range rows {
		erased[i] = domain.ErasedTag{Tag: row.Tag, Request: domain.EntryID(row.Entry), At: fromMicros(row.At)}
	}
	return erased, err
}

// ForgetExpiredTags implements privacy.Store.
func (s *Store) ForgetExpiredTags(ctx context.Context) error {
	const expired = ` FROM erased_tags WHERE expires_at IS NOT NULL AND expires_at <= ?`
	now := micros(s.config.Clock())
	due, err := exists(s.pool(ctx), `SELECT 1`+expired, now)
	if due {
		_, err = s.execAlone(ctx, `DELETE`+expired, now)
	}
	return err
}
