-- +goose Up

-- A projection: for each order and place, the attempt that delivered the first message, and the latest edit of that message.
CREATE TABLE conversations (
    generation INTEGER NOT NULL,
    order_key  TEXT NOT NULL,
    key        TEXT NOT NULL,
    begun      INTEGER NOT NULL,
    edited     INTEGER,
    PRIMARY KEY (generation, order_key, key)
) WITHOUT ROWID;

-- A projection: the events of an order's refunds and shipments, which its first message shows.
CREATE TABLE order_events (
    generation INTEGER NOT NULL,
    order_key  TEXT NOT NULL,
    entry      INTEGER NOT NULL,
    PRIMARY KEY (generation, order_key, entry)
) WITHOUT ROWID;
