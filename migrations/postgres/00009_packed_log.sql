-- +goose Up

-- An entry has its facts either compressed, here, or as JSON in "facts". Earlier entries stay as they are.
ALTER TABLE log_entries ADD COLUMN packed BYTEA;
ALTER TABLE log_entries ALTER COLUMN packed SET STORAGE EXTERNAL;

ALTER TABLE deliveries RENAME COLUMN id TO uuid;
ALTER INDEX deliveries_by_id RENAME TO deliveries_by_uuid;
ALTER TABLE deliveries ALTER COLUMN uuid TYPE BYTEA USING decode(replace(uuid, '-', ''), 'hex'),
    ALTER COLUMN digest TYPE SMALLINT, ALTER COLUMN failed TYPE SMALLINT;

-- An order's state is kept here only if its detail's entry does not have it.
UPDATE orders SET state = NULL WHERE strpos((SELECT facts FROM log_entries WHERE id = orders.detail), '"order":' || state) > 0;

-- These grow only at their ends, so their pages need no room for later rows.
ALTER INDEX log_entries_pkey SET (fillfactor = 100);
ALTER INDEX log_in_order SET (fillfactor = 100);
ALTER INDEX log_by_shop SET (fillfactor = 100);
ALTER INDEX log_by_event SET (fillfactor = 100);
ALTER INDEX log_headlines SET (fillfactor = 100);
ALTER INDEX log_to_route SET (fillfactor = 100);
ALTER INDEX log_payloads_pkey SET (fillfactor = 100);
