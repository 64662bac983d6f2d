package store

import (
	"context"
	"database/sql"
	"errors"
)

// conn is one SQLite connection with its statements prepared once. Transactions are plain
// statements and no context is passed, because database/sql spends a goroutine on each of those.
type conn struct {
	sql        *sql.Conn
	statements map[string]*sql.Stmt
}

func (c *conn) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := c.statements[query]; ok {
		return statement, nil
	}
	statement, err := c.sql.PrepareContext(context.Background(), query)
	if err == nil {
		c.statements[query] = statement
	}
	return statement, err
}

func (c *conn) exec(query string, args ...any) error {
	statement, err := c.prepare(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return Classify(err)
}

// each scans every row into columns and calls visit.
func (c *conn) each(query string, args, columns []any, visit func() error) error {
	statement, err := c.prepare(query)
	if err != nil {
		return Classify(err)
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return Classify(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return damaged(err.Error())
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return Classify(rows.Err())
}

// one scans the row that must exist.
func (c *conn) one(query string, args []any, columns ...any) error {
	found := false
	err := c.each(query, args, columns, func() error { found = true; return nil })
	if err == nil && !found {
		return damaged("a row is missing")
	}
	return err
}

func (c *conn) close() error {
	var err error
	for _, statement := range c.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.sql.Close())
}

// ownedBytes scans a blob without the copy that database/sql would make; the driver has made one.
type ownedBytes []byte

func (b *ownedBytes) Scan(value any) error {
	bytes, ok := value.([]byte)
	if !ok && value != nil {
		return errors.New("a blob is of another type")
	}
	*b = bytes
	return nil
}
