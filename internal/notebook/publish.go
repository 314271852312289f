package notebook

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/fiedlernn/fiedlernn/internal/setup"
)

// maxSize is the size in bytes that a committed notebook stays under.
const maxSize = 1_500_000

// Clean prepares an executed notebook to be committed. It drops time stamps and
// emptied live displays, and rewrites the text of outputs with paths.
func (n *Notebook) Clean(paths *strings.Replacer) {
	n.Metadata = object{
		"kernelspec":    object{"display_name": "Go (gonb)", "language": "go", "name": setup.Kernel},
		"language_info": object{"name": "go", "file_extension": ".go", "mimetype": "text/x-go"},
	}
	for _, cell := range n.Cells {
		delete(child(cell, "metadata"), "execution")
		if cell["cell_type"] != "code" {
			continue
		}
		kept := []any{}
		for _, output := range outputs(cell) {
			if isEmpty(output) {
				continue
			}
			eachText(output, func(holder object, key string) {
				holder[key] = lines(paths.Replace(text(holder[key])))
			})
			kept = append(kept, output)
		}
		cell["outputs"] = kept
	}
}

var machinePath = regexp.MustCompile(`(^|[\s"'(=>])/(home|Users|root|tmp|var|private|work|mnt)/\S*`)

// Check reports why the notebook would not read well on a code host, which runs
// no JavaScript and refuses large files.
func (n *Notebook) Check() error {
	size, err := n.size()
	problems := []error{err}
	if size >= maxSize {
		problems = append(problems, fmt.Errorf("it has %d bytes, and the limit is %d", size, maxSize))
	}
	for _, cell := range n.Cells {
		for _, output := range outputs(cell) {
			if problem := checkOutput(output); problem != "" {
				problems = append(problems, fmt.Errorf("cell %v %s", cell["execution_count"], problem))
			}
		}
	}
	return errors.Join(problems...)
}

func checkOutput(output object) (problem string) {
	if output["output_type"] == "error" {
		return "ends in an error"
	}
	if _, ok := child(output, "data")["application/javascript"]; ok {
		return "needs JavaScript"
	}
	eachText(output, func(holder object, key string) {
		content := text(holder[key])
		if key == "text/html" && strings.Contains(content, "<script") {
			problem = "needs JavaScript"
		} else if path := machinePath.FindString(content); path != "" {
			problem = fmt.Sprintf("shows a path of the machine that ran it: %q", path)
		}
	})
	return problem
}

func outputs(cell object) []object {
	list, _ := cell["outputs"].([]any)
	var all []object
	for _, entry := range list {
		if output, ok := entry.(object); ok {
			all = append(all, output)
		}
	}
	return all
}

// eachText visits the values of an output that people read as text.
func eachText(output object, visit func(holder object, key string)) {
	if _, ok := output["text"]; ok {
		visit(output, "text")
	}
	data := child(output, "data")
	for mime := range data {
		if strings.HasPrefix(mime, "text/") {
			visit(data, mime)
		}
	}
}

func isEmpty(output object) bool {
	data := child(output, "data")
	html, ok := data["text/html"]
	return ok && len(data) == 1 && text(html) == ""
}

func lines(content string) []any {
	list := []any{}
	for line := range strings.Lines(content) {
		list = append(list, line)
	}
	return list
}
