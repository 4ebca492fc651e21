-- +goose Up

-- The entries up to this one are those of an erased shop that had the same id.
ALTER TABLE shops ADD COLUMN log_after INTEGER NOT NULL DEFAULT 0;

-- The tags of what was erased on request, so that it is not fetched, kept or sent again. "entry" and "at" are the request's.
-- An order's or a payment's tag stays for good. A buyer's is a keyed hash, and expires.
CREATE TABLE erased_tags (
    shop       TEXT NOT NULL,
    tag        TEXT NOT NULL,
    entry      INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    expires_at INTEGER,
    PRIMARY KEY (shop, tag)
) WITHOUT ROWID;
CREATE INDEX erased_tags_by_age ON erased_tags (expires_at) WHERE expires_at IS NOT NULL;
