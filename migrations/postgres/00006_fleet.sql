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

-- What no rebuild could count again: the messages from before the log recorded their channel, which the upgrade
-- counts by the configuration of that moment, and the usage of an erased shop whose id another has taken.
CREATE TABLE earlier_usage (
    shop    TEXT COLLATE "C" NOT NULL,
    month   BIGINT NOT NULL,
    channel TEXT COLLATE "C" NOT NULL,
    count   BIGINT NOT NULL,
    PRIMARY KEY (shop, month, channel)
);
