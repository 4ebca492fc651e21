package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"notify/adapters/keys"
	"notify/adapters/sqlstore"
	"notify/app"
	"notify/domain"
	"notify/ports/cli"
)

const (
	databaseFile = "notify.db"
	keyFile      = "secret.key"
)

// storeConfig finds the store and its master key. With create it prepares a new data folder.
func storeConfig(settings cli.Settings, create bool) (sqlstore.Config, error) {
	config := sqlstore.Config{PostgresURL: settings.DatabaseURL, SQLitePath: filepath.Join(settings.DataDir, databaseFile), Migrate: create}
	var err error
	if settings.SecretKey != "" {
		if config.MasterKey, err = keys.Parse(settings.SecretKey); err != nil {
			return config, fmt.Errorf("NOTIFY_SECRET_KEY: %w", err)
		}
	}
	if config.PostgresURL != "" {
		if config.MasterKey == nil {
			return config, errors.New("NOTIFY_SECRET_KEY is required with PostgreSQL, and every node needs the same; `openssl rand -base64 32` makes one")
		}
		return config, nil
	}

	_, err = os.Stat(config.SQLitePath)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && create:
		return config, createDataDir(&config, settings.DataDir)
	case missing:
		place, _ := filepath.Abs(settings.DataDir)
		return config, app.NoStoreError{Place: place}
	case err != nil || config.MasterKey != nil:
		return config, err
	}
	if err := finishRotation(config, settings.DataDir); err != nil {
		return config, err
	}
	keyPath := filepath.Join(settings.DataDir, keyFile)
	if config.MasterKey, err = keys.ReadFile(keyPath); errors.Is(err, fs.ErrNotExist) {
		err = domain.Errorf(domain.Forbidden,
			"%s exists, but its master key does not: put %s back, or set NOTIFY_SECRET_KEY. A new key could not read it", config.SQLitePath, keyPath)
	}
	return config, err
}

// createDataDir makes the key before the database, so that there is never a database without one.
func createDataDir(config *sqlstore.Config, dir string) error {
	err := os.MkdirAll(dir, 0o700)
	if err == nil && config.MasterKey == nil {
		config.MasterKey, err = keys.CreateFile(filepath.Join(dir, keyFile))
	}
	if err != nil {
		return err
	}
	// SQLite gives its other files the mode of this one.
	file, err := os.OpenFile(config.SQLitePath, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}
