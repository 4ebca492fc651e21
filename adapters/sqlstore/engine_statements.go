package sqlstore

import (
	"context"
	"database/sql"
	"sync"

	"github.com/jmoiron/sqlx"
)

// preparer is a pool or one connection.
type preparer interface {
	PreparexContext(ctx context.Context, query string) (*sqlx.Stmt, error)
}

// statements prepares each query once. Queries are written with ? and hold no values, so there are few.
type statements struct {
	preparer preparer
	adapt    func(query string) string
	prepared sync.Map
}

func (s *statements) statement(ctx context.Context, query string) (*sqlx.Stmt, error) {
	cached, ok := s.prepared.Load(query)
	if !ok {
		statement, err := s.preparer.PreparexContext(ctx, s.adapt(query))
		if err != nil {
			return nil, err
		}
		if cached, ok = s.prepared.LoadOrStore(query, statement); ok {
			_ = statement.Close()
		}
	}
	statement, _ := cached.(*sqlx.Stmt)
	return statement, nil
}

func (s *statements) exec(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := s.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (s *statements) query(ctx context.Context, query string, args ...any) (*sqlx.Rows, error) {
	statement, err := s.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryxContext(ctx, args...)
}

func (s *statements) run(ctx context.Context, next statement) error {
	if next.each == nil {
		_, err := s.exec(ctx, next.query, next.args...)
		return err
	}
	rows, err := s.query(ctx, next.query, next.args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	return eachRow(rows, next.each)
}

type cursor interface {
	row
	Next() bool
	Err() error
}

func eachRow(rows cursor, each func(row) error) error {
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (s *statements) get(ctx context.Context, dest any, query string, args ...any) error {
	statement, err := s.statement(ctx, query)
	if err != nil {
		return err
	}
	return statement.GetContext(ctx, dest, args...)
}

func (s *statements) selectAll(ctx context.Context, dest any, query string, args ...any) error {
	statement, err := s.statement(ctx, query)
	if err != nil {
		return err
	}
	return statement.SelectContext(ctx, dest, args...)
}

func (s *statements) close() {
	for _, cached := range s.prepared.Range {
		if statement, ok := cached.(*sqlx.Stmt); ok {
			_ = statement.Close()
		}
	}
}

// reader runs queries, in a transaction or outside one. get fails with sql.ErrNoRows for no row.
type reader interface {
	get(dest any, query string, args ...any) error
	selectAll(dest any, query string, args ...any) error
}

// pool reads outside any transaction.
type pool struct {
	ctx   context.Context
	store *Store
}

func (s *Store) pool(ctx context.Context) pool { return pool{ctx: ctx, store: s} }

func (p pool) get(dest any, query string, args ...any) error {
	return storage(p.store.readers.get(p.ctx, dest, query, args...))
}

func (p pool) selectAll(dest any, query string, args ...any) error {
	return storage(p.store.readers.selectAll(p.ctx, dest, query, args...))
}
