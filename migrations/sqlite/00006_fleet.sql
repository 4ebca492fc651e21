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

-- What no rebuild could count again: the messages from before the log recorded their channel, which the upgrade
-- counts by the configuration of that moment, and the usage of an erased shop whose id another has taken.
CREATE TABLE earlier_usage (
    shop    TEXT NOT NULL,
    month   INTEGER NOT NULL,
    channel TEXT NOT NULL,
    count   INTEGER NOT NULL,
    PRIMARY KEY (shop, month, channel)
) WITHOUT ROWID;
