-- +goose Up

-- The list of changes, which must not read through every message that was sent again.
CREATE INDEX log_changes ON log_entries (shop, id)
    WHERE via <> '' AND substr(type, 1, 8) <> 'delivery' AND type <> 'webhook.reprocessed' AND type <> 'rule.changed';

-- What became of the latest invitation, or request to confirm, to an address. The letter is a keyed hash.
CREATE TABLE letters (
    shop   TEXT NOT NULL,
    letter TEXT NOT NULL,
    status TEXT NOT NULL,
    fault  TEXT NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (shop, letter)
) WITHOUT ROWID;

-- What the servers know of the installation's own health, under a few fixed names.
CREATE TABLE installation (
    name  TEXT PRIMARY KEY,
    state TEXT NOT NULL
);
