package store

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
)

// SchemaVersion is the number of migrations that a current index has had.
const SchemaVersion = len(migrations)

// migrations[n] takes an index from version n to n+1, inside one transaction.
// Add at the end, and never edit one that has been released.
var migrations = [...]func(*conn) error{createTables}

var tables = []string{
	// One row. The identity tells an index from the one that replaced it.
	`CREATE TABLE state (identity TEXT NOT NULL, generation INTEGER NOT NULL, data BLOB NOT NULL)`,
	`CREATE TABLE files (path TEXT PRIMARY KEY, generation INTEGER NOT NULL, record BLOB NOT NULL) WITHOUT ROWID`,
	`CREATE INDEX files_by_generation ON files (generation)`,
	// Files that an unfinished build has parsed.
	`CREATE TABLE staged (path TEXT PRIMARY KEY, record BLOB NOT NULL) WITHOUT ROWID`,
	`CREATE TABLE blobs (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL)`,
}

func createTables(c *conn) error {
	for _, statement := range tables {
		if err := c.exec(statement); err != nil {
			return err
		}
	}
	return c.exec(`INSERT INTO state VALUES (?, 0, ?)`, rand.Text(), []byte("{}"))
}

// VersionError says that an index has another schema. It is ErrOlder or ErrNewer.
type VersionError struct{ Found int }

func (e *VersionError) Error() string {
	return fmt.Sprintf("%v (schema %d, supported %d)", e.Unwrap(), e.Found, SchemaVersion)
}

// Unwrap tells which way the versions differ.
func (e *VersionError) Unwrap() error {
	if e.Found > SchemaVersion {
		return ErrNewer
	}
	return ErrOlder
}

// checkVersion gives ErrMissing, ErrOlder or ErrNewer unless the schema is current.
func checkVersion(c *conn) (version int, err error) {
	switch err := c.one(`PRAGMA user_version`, nil, &version); {
	case err != nil:
		return 0, err
	case version < 0:
		return 0, damaged("its schema version is negative")
	case version == 0:
		return 0, ErrMissing
	case version != SchemaVersion:
		return version, &VersionError{version}
	}
	return version, nil
}

// migrate applies the steps after the first `from`: all of them, or none.
func migrate(c *conn, from int, steps []func(*conn) error) error {
	if from == 0 {
		// These hold for the life of the file, and must precede its first table.
		for _, pragma := range []string{"page_size = 16384", "auto_vacuum = INCREMENTAL", "journal_mode = WAL"} {
			if err := c.exec("PRAGMA " + pragma); err != nil {
				return err
			}
		}
	}
	if err := c.exec(`BEGIN IMMEDIATE`); err != nil {
		return err
	}
	for _, step := range steps[from:] {
		if err := step(c); err != nil {
			_ = c.exec(`ROLLBACK`) // SQLite may have done so already
			return err
		}
	}
	if err := c.exec(fmt.Sprintf(`PRAGMA user_version = %d`, len(steps))); err != nil {
		return err
	}
	return c.exec(`COMMIT`)
}

// checkTables refuses a schema with anything of its own, such as a view in place of a table,
// which would run someone else's SQL.
func checkTables(c *conn) error {
	var statement string
	return c.each(`SELECT coalesce(sql, '') FROM sqlite_schema`, nil, []any{&statement}, func() error {
		if !slices.Contains(tables, strings.TrimSpace(statement)) {
			return damaged("it holds tables that CGB did not make")
		}
		return nil
	})
}
