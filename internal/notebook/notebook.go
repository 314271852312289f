// Package notebook executes notebooks without a browser and keeps their saved
// outputs fit for a code host.
package notebook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

// Notebook is a Jupyter notebook. Its fields are in the order that Jupyter
// writes them, so that saving from either side gives the same text.
type Notebook struct {
	Cells       []object `json:"cells"`
	Metadata    object   `json:"metadata"`
	Format      int      `json:"nbformat"`
	FormatMinor int      `json:"nbformat_minor"`
}

type object = map[string]any

// Find returns the notebooks in dir whose names start with one of the prefixes,
// such as "03", in the order given. No prefix selects them all.
func Find(dir string, prefixes ...string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	if len(prefixes) == 0 {
		prefixes = []string{""}
	}
	var paths []string
	for _, prefix := range prefixes {
		before := len(paths)
		for _, entry := range entries {
			if name := entry.Name(); strings.HasPrefix(name, prefix) && filepath.Ext(name) == ".ipynb" {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
		if len(paths) == before {
			return nil, fmt.Errorf("no notebook in %s starts with %q", dir, prefix)
		}
	}
	return paths, nil
}

// Read reads a notebook file.
func Read(path string) (*Notebook, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var n Notebook
	if err := json.Unmarshal(content, &n); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &n, nil
}

// Write saves the notebook atomically.
func (n *Notebook) Write(path string) error {
	return atomicfile.Write(path, n.encode)
}

func (n *Notebook) encode(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(n)
}

func (n *Notebook) size() (int, error) {
	var content bytes.Buffer
	err := n.encode(&content)
	return content.Len(), err
}

// text joins a multi-line value, which Jupyter stores whole or as a list of lines.
func text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case []any:
		var joined strings.Builder
		for _, line := range value {
			joined.WriteString(text(line))
		}
		return joined.String()
	}
	return ""
}

// child returns the object under a path of keys, or nil.
func child(parent object, keys ...string) object {
	for _, key := range keys {
		parent, _ = parent[key].(object)
	}
	return parent
}
