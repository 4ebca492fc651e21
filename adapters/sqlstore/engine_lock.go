//go:build !windows

package sqlstore

import (
	"errors"
	"os"
	"syscall"
)

// locklessVFS is the part of SQLite that reads files without locking them.
const locklessVFS = "unix-none"

// tryLockRange reports whether no other process had a lock on those bytes. The
// lock ends as soon as this process closes the file, through any descriptor.
func tryLockRange(file *os.File, start, length uint32) (bool, error) {
	err := syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK, Start: int64(start), Len: int64(length)})
	if errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EACCES) {
		return false, nil
	}
	return err == nil, err
}
