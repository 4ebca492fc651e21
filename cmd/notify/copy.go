package main

import (
	"context"
	"path/filepath"

	"notify/adapters/sqlstore"
	"notify/domain"
	"notify/ports/cli"
)

// Copy implements cli.Program.
func (p program) Copy(ctx context.Context, settings cli.Settings, to domain.Secret, progress func(rows, total int64)) (cli.Copied, error) {
	config, err := storeConfig(settings, false)
	if err != nil {
		return cli.Copied{}, err
	}
	config.Clock, config.Log = p.clock, settings.Log
	copied, err := sqlstore.Copy(ctx, config, to, progress)
	result := cli.Copied{Place: copied.Place, Shops: copied.Shops, Entries: copied.Entries, Foreign: copied.Foreign}
	if settings.SecretKey == "" {
		result.KeyFile = filepath.Join(settings.DataDir, keyFile)
	}
	return result, err
}
