-- +goose Up

-- The list of changes, which must not read through every message that was sent again.
CREATE INDEX log_changes ON log_entries (shop, id)
    WHERE via <> '' AND substr(type, 1, 8) <> 'delivery' AND type <> 'webhook.reprocessed' AND type <> 'rule.changed';

-- What became of the latest invitation, or request to confirm, to an address. The letter is a keyed hash.
CREATE TABLE letters (
    shop   TEXT COLLATE "C" NOT NULL,
    letter TEXT COLLATE "C" NOT NULL,
    status TEXT NOT NULL,
    fault  TEXT NOT NULL,
    at     BIGINT NOT NULL,
    PRIMARY KEY (shop, letter)
);

-- What the servers know of the installation's own health, under a few fixed names.
CREATE TABLE installation (
    name  TEXT COLLATE "C" PRIMARY KEY,
    state TEXT NOT NULL
);

-- Each number in the log, under a key by which its last digits find it, with its first entry.
CREATE TABLE subjects (
    generation BIGINT NOT NULL,
    key        TEXT COLLATE "C" NOT NULL,
    subject    TEXT COLLATE "C" NOT NULL,
    entry      BIGINT NOT NULL,
    PRIMARY KEY (generation, key, subject)
);

-- The events in each digest. Its headline is the entry that gathered the first of them.
CREATE TABLE digest_members (
    generation BIGINT NOT NULL,
    raised     BIGINT NOT NULL,
    rule       TEXT COLLATE "C" NOT NULL,
    headline   BIGINT NOT NULL,
    PRIMARY KEY (generation, raised, rule)
);
CREATE INDEX digest_members_by_headline ON digest_members (generation, headline, raised) WHERE headline <> 0;

-- A message's headline is the entry that the activity lists it under: its event, its digest's, or a notice's own.
-- "failed" says that it has been a dead letter. The indexes are partial, so that no planner takes them for other queries.
ALTER TABLE deliveries ADD COLUMN headline BIGINT NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN digest BIGINT NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN failed BIGINT NOT NULL DEFAULT 0;
UPDATE deliveries SET failed = CASE WHEN status = 'dead_letter' THEN 1 ELSE 0 END,
    headline = coalesce((SELECT substring(facts FROM '"raised":(\d+)')::bigint FROM log_entries WHERE id = deliveries.entry), entry);
CREATE INDEX deliveries_by_headline ON deliveries (generation, headline) WHERE headline <> 0;
CREATE INDEX deliveries_troubled ON deliveries (generation, status, headline) WHERE status <> 'delivered' AND status <> 'queued';
CREATE INDEX deliveries_of_digests ON deliveries (generation, status, headline) WHERE digest = 1;

-- These leave out the entries of an order that goes its usual way, so they are small.
CREATE INDEX log_rare ON log_entries (shop, type, id)
    WHERE type <> 'delivery.attempted' AND type <> 'delivery.queued' AND type <> 'webhook.received' AND type <> 'event.raised'
    AND type <> 'detail.read' AND type <> 'detail.fetched' AND type <> 'webhook.ignored' AND type <> 'event.repeated'
    AND type <> 'event.judged' AND type <> 'digest.gathered';
CREATE INDEX log_to_watch ON log_entries (epoch, txid, id)
    WHERE type <> 'delivery.attempted' AND type <> 'delivery.queued' AND type <> 'webhook.received' AND type <> 'event.raised'
    AND type <> 'detail.read' AND type <> 'detail.fetched' AND type <> 'webhook.ignored' AND type <> 'event.repeated'
    AND type <> 'event.judged' AND type <> 'digest.gathered'
    OR (type = 'delivery.attempted' OR type = 'delivery.queued') AND facts LIKE '%"fault":%';

-- Every shop's health is checked at a start. That covers the earlier entries, and takes over the waiting reports of dead letters.
INSERT INTO log_offsets SELECT 'health', epoch, txid, entry FROM log_offsets WHERE consumer = 'route';
DELETE FROM tasks WHERE lane = shop || '/report';

-- The kinds of concern that a shop's latest check found, parted by spaces, when some of them began, and what its owner has been told.
CREATE TABLE shop_health (
    shop    TEXT COLLATE "C" PRIMARY KEY,
    kinds   TEXT NOT NULL,
    onsets  TEXT NOT NULL,
    reports TEXT NOT NULL
);
