// Package migrations embeds the database's schema, one folder for each engine.
// A released migration is never edited: a change is a new file in both folders.
// Versions 4 and 7 have no file: they are Go code, in adapters/sqlstore/engine_backfill*.go.
package migrations

import "embed"

// Files holds sqlite/*.sql and postgres/*.sql.
//
//go:embed sqlite/*.sql postgres/*.sql
var Files embed.FS
