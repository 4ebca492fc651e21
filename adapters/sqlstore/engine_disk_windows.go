package sqlstore

import (
	"golang.org/x/sys/windows"

	"notify/domain"
)

func diskOf(dir string) domain.Disk {
	var free, size uint64
	path, err := windows.UTF16PtrFromString(dir)
	if err != nil || windows.GetDiskFreeSpaceEx(path, &free, &size, nil) != nil {
		return domain.Disk{}
	}
	return domain.Disk{Free: int64(free), Size: int64(size)}
}
