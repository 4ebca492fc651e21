-- +goose Up

-- The list of changes, which must not read through every message that was sent again.
CREATE INDEX log_changes ON log_entries (shop, id)
    WHERE via <> '' AND substr(type, 1, 8) <> 'delivery' AND type <> 'webhook.reprocessed' AND type <> 'rule.changed';
