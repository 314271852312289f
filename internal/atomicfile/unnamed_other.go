//go:build !linux

package atomicfile

import "os"

// createUnnamed returns nil: only Linux can name a file after writing it.
func createUnnamed(string) (file *os.File, link func(name string) error) { return nil, nil }
