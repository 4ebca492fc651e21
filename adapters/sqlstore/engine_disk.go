//go:build !windows

package sqlstore

import (
	"syscall"

	"notify/domain"
)

// diskOf leaves out the room that is reserved for root.
func diskOf(dir string) domain.Disk {
	var stat syscall.Statfs_t
	if syscall.Statfs(dir, &stat) != nil {
		return domain.Disk{}
	}
	block := uint64(stat.Bsize)
	return domain.Disk{Free: int64(stat.Bavail * block), Size: int64((stat.Blocks - stat.Bfree + stat.Bavail) * block)}
}
