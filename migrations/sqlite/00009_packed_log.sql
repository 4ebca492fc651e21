-- +goose Up

-- An entry has its facts either compressed, here, or as JSON in "facts". Earlier entries stay as they are.
ALTER TABLE log_entries ADD COLUMN packed BLOB;

-- Every index ends in the id anyway, so naming it stored it twice.
DROP INDEX log_by_shop;
CREATE INDEX log_by_shop ON log_entries (shop);
DROP INDEX log_by_trace;
CREATE INDEX log_by_trace ON log_entries (trace) WHERE trace <> 0;
DROP INDEX log_by_subject;
CREATE INDEX log_by_subject ON log_entries (shop, subject) WHERE subject <> '' AND type <> 'delivery.queued';
DROP INDEX log_by_event;
CREATE INDEX log_by_event ON log_entries (shop, event) WHERE event <> '';
DROP INDEX log_headlines;
CREATE INDEX log_headlines ON log_entries (shop) WHERE type = 'event.raised' OR type = 'webhook.ignored' OR type = 'webhook.unreadable';

DROP INDEX deliveries_by_id;
ALTER TABLE deliveries ADD COLUMN uuid BLOB;
UPDATE deliveries SET uuid = unhex(id, '-');
ALTER TABLE deliveries DROP COLUMN id;
CREATE INDEX deliveries_by_uuid ON deliveries (uuid);

-- An order's state is kept here only if its detail's entry does not have it.
UPDATE orders SET state = NULL WHERE instr((SELECT facts FROM log_entries WHERE id = orders.detail), '"order":' || state) > 0;
