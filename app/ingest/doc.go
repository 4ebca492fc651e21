// Package ingest takes webhooks in: it verifies each, appends it to the log, and routes it from there to the work that it calls for.
package ingest
