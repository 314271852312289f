// Package cache names and places results that are worth keeping between runs.
// A name is a digest of the inputs and of the source code that uses them, so an
// edit to either leads to a new name and never to a stale result.
package cache

import (
	"fmt"
	"os"
	"path/filepath"
)

// Env is the environment variable that names the cache folder.
const Env = "FIEDLERNN_CACHE"

// Dir returns the named folder of the cache, creating it if necessary. The
// cache is where Env says, or else in the user's cache directory.
func Dir(name string) (string, error) {
	root := os.Getenv(Env)
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("no cache folder, so set %s: %w", Env, err)
		}
		root = filepath.Join(user, "fiedlernn")
	}
	dir := filepath.Join(root, name)
	return dir, os.MkdirAll(dir, 0o755)
}
