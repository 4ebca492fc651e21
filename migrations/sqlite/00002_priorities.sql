-- +goose Up

-- A gate gives its due tasks by priority. Tasks with the same "twin" may come from one change that was reported twice.
-- written_at and shut_at are the clock's readings that due_at and shut_until were counted from.
ALTER TABLE tasks ADD COLUMN priority INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN twin TEXT;
ALTER TABLE tasks ADD COLUMN written_at INTEGER NOT NULL DEFAULT 0;
DROP INDEX tasks_due;
CREATE INDEX tasks_due ON tasks (gate, priority, due_at, id) WHERE blocked = 0;
CREATE INDEX tasks_twins ON tasks (twin) WHERE twin IS NOT NULL AND priority <> 1;

-- The gates of a pool share a process's connections to one service. Each tier of a pool waits in a line of its own.
ALTER TABLE gates ADD COLUMN pool TEXT NOT NULL DEFAULT '';
ALTER TABLE gates ADD COLUMN tier INTEGER NOT NULL DEFAULT 0;
ALTER TABLE gates ADD COLUMN shut_at INTEGER NOT NULL DEFAULT 0;
DROP INDEX gates_by_wake;
CREATE INDEX gates_by_wake ON gates (pool, tier, wake_at);

-- If set, the row's key is a number or a permanent id, and this is the key of the order that has it now.
ALTER TABLE orders ADD COLUMN holder TEXT;
