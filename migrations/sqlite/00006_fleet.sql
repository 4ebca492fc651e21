-- +goose Up

-- A projection: each month's delivered messages by channel, and under the channel '' its events. "latest" is the time of the last.
CREATE TABLE usage (
    generation INTEGER NOT NULL,
    month      INTEGER NOT NULL,
    channel    TEXT NOT NULL,
    count      INTEGER NOT NULL,
    latest     INTEGER NOT NULL,
    PRIMARY KEY (generation, month, channel)
) WITHOUT ROWID;

-- The messages that were delivered before the log recorded their channel. The upgrade counts them once, by the
-- configuration of that moment. No rebuild could do so again, so this is no projection.
CREATE TABLE earlier_usage (
    shop    TEXT NOT NULL,
    month   INTEGER NOT NULL,
    channel TEXT NOT NULL,
    count   INTEGER NOT NULL,
    PRIMARY KEY (shop, month, channel)
) WITHOUT ROWID;
