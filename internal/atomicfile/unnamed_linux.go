package atomicfile

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// createUnnamed opens a file in folder that has no name until link gives it
// one, so that not even a kill leaves it behind. It returns nil where the file
// system cannot do that.
func createUnnamed(folder string) (file *os.File, link func(name string) error) {
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, 0o666)
	if err != nil {
		return nil, nil
	}
	handle := fmt.Sprint("/proc/self/fd/", file.Fd())
	if _, err := os.Stat(handle); err != nil {
		file.Close()
		return nil, nil
	}
	return file, func(name string) error {
		return unix.Linkat(unix.AT_FDCWD, handle, unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
	}
}
