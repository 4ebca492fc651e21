-- +goose Up

-- A projection: each month's delivered messages by channel, and under the channel '' its events. "latest" is the time of the last.
CREATE TABLE usage (
    generation BIGINT NOT NULL,
    month      BIGINT NOT NULL,
    channel    TEXT COLLATE "C" NOT NULL,
    count      BIGINT NOT NULL,
    latest     BIGINT NOT NULL,
    PRIMARY KEY (generation, month, channel)
);

-- The messages that were delivered before the log recorded their channel. The upgrade counts them once, by the
-- configuration of that moment. No rebuild could do so again, so this is no projection.
CREATE TABLE earlier_usage (
    shop    TEXT COLLATE "C" NOT NULL,
    month   BIGINT NOT NULL,
    channel TEXT COLLATE "C" NOT NULL,
    count   BIGINT NOT NULL,
    PRIMARY KEY (shop, month, channel)
);
