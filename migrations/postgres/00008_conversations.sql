-- +goose Up

-- A projection: for each order and place, the attempt that delivered the first message, and the latest edit of that message.
CREATE TABLE conversations (
    generation BIGINT NOT NULL,
    order_key  TEXT COLLATE "C" NOT NULL,
    key        TEXT COLLATE "C" NOT NULL,
    begun      BIGINT NOT NULL,
    edited     BIGINT,
    PRIMARY KEY (generation, order_key, key)
);

-- A projection: the events of an order's refunds and shipments, which its first message shows.
CREATE TABLE order_events (
    generation BIGINT NOT NULL,
    order_key  TEXT COLLATE "C" NOT NULL,
    entry      BIGINT NOT NULL,
    PRIMARY KEY (generation, order_key, entry)
);
