package sqlstore

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

const locklessVFS = "win32-none"

func tryLockRange(file *os.File, start, length uint32) (bool, error) {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, length, 0, &windows.Overlapped{Offset: start})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return false, nil
	}
	return err == nil, err
}
