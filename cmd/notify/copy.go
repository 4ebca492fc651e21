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

// Backup implements cli.Maintenance.
func (p program) Backup(ctx context.Context, settings cli.Settings, path string) error {
	config, err := storeConfig(settings, false)
	if err != nil {
		return err
	}
	config.Clock, config.Log = p.clock, settings.Log
	return sqlstore.Backup(ctx, config, path)
}
