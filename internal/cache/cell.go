package cache

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// program is the source of package main. GoNB puts the declarations of all cells
// so far there, and a result must depend only on those that lead to it, or
// running any new cell would empty the cache.
type program struct {
	declarations map[string][]declaration // by name; a type's include its methods
	imports      map[string][]string      // import paths by their name in the source
}

type declaration struct {
	node     ast.Node
	source   []byte
	variable bool
}

// writeCellCode writes the source of a name in package main, of all that it
// refers to there, and the versions of the packages that those use.
func writeCellCode(w io.Writer, file, name string) error {
	p, err := readProgram(filepath.Dir(file))
	if err != nil {
		return fmt.Errorf("%s %w without its source: %w", name, ErrOpaque, err)
	}
	return p.write(w, name)
}

func (p *program) write(w io.Writer, root string) error {
	if p.declarations[root] == nil {
		return fmt.Errorf("%s %w, so declare it at the top level", root, ErrOpaque)
	}
	packages := map[string]bool{}
	queue := []string{root, "."} // a dot import may supply any name
	for i := 0; i < len(queue); i++ {
		for _, path := range p.imports[queue[i]] {
			packages[path] = true
		}
		for _, d := range p.declarations[queue[i]] {
			if d.variable {
				return fmt.Errorf("%s %w: it reads the variable %s, so make that a constant or an input", root, ErrOpaque, queue[i])
			}
			writeTokens(w, d.source)
			for _, name := range p.references(d.node) {
				if !slices.Contains(queue, name) {
					queue = append(queue, name)
				}
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		fmt.Fprintln(w, path, packageVersion(path))
	}
	return nil
}

// references returns the names in node that are not local to it.
func (p *program) references(node ast.Node) []string {
	var names []string
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			if n.Obj == nil || n.Obj.Pos() < node.Pos() || n.Obj.Pos() >= node.End() {
				names = append(names, n.Name)
			}
		}
		return true
	}
	ast.Inspect(node, visit)
	return names
}

func readProgram(dir string) (*program, error) {
	paths, err := sourceFiles(dir)
	if err != nil {
		return nil, err
	}
	p := &program{declarations: map[string][]declaration{}, imports: map[string][]string{}}
	for _, path := range paths {
		source, err := readBuiltFrom(path)
		if err != nil {
			return nil, err
		}
		if err := p.add(source); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *program) add(source []byte) error {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, 0)
	if err != nil {
		return err
	}
	declare := func(name string, node ast.Node, variable bool) {
		text := source[files.Position(node.Pos()).Offset:files.Position(node.End()).Offset]
		p.declarations[name] = append(p.declarations[name], declaration{node, text, variable})
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			declare(owner(decl), decl, false)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ImportSpec:
					p.imports[importName(spec)] = append(p.imports[importName(spec)], importPath(spec))
				case *ast.TypeSpec:
					declare(spec.Name.Name, spec, false)
				case *ast.ValueSpec:
					// The whole block, since a constant may take its value from iota.
					for _, name := range spec.Names {
						declare(name.Name, decl, decl.Tok == token.VAR)
					}
				}
			}
		}
	}
	return nil
}

// owner returns a function's name, or the name of a method's type.
func owner(decl *ast.FuncDecl) string {
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		for node := range ast.Preorder(decl.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return decl.Name.Name
}

func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(importPath(spec))
}

// mainFile returns a source file of package main, found on the call stack.
func mainFile() (string, bool) {
	stack := make([]uintptr, 256)
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack)])
	for {
		frame, more := frames.Next()
		if found := strings.HasPrefix(frame.Function, "main."); found || !more {
			return frame.File, found
		}
	}
}

var packageVersions sync.Map

// packageVersion identifies the code of any package, by its import path.
func packageVersion(path string) string {
	if version, ok := packageVersions.Load(path); ok {
		return version.(string)
	}
	version := ""
	if name, ours := strings.CutPrefix(path, modulePrefix); !ours {
		version = dependencyVersion(path)
	} else if name != labPackage {
		version = Version(strings.TrimSuffix(name, "_test"))
	}
	packageVersions.Store(path, version)
	return version
}

func dependencyVersion(path string) string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range slices.Backward(build.Deps) {
			if strings.HasPrefix(path+"/", module.Path+"/") {
				return module.Version
			}
		}
	}
	return runtime.Version()
}
