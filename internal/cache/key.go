package cache

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

// ErrOpaque marks a value whose behavior depends on something that Key cannot see.
var ErrOpaque = errors.New("cannot be cached")

// Key returns a digest of the values' content, following pointers and including
// unexported fields. A function counts as its source code and all the code that
// it calls, so the only error, ErrOpaque, is for closures and the like.
func Key(values ...any) (string, error) {
	k := keyer{visiting: map[pointer]bool{}, types: map[reflect.Type]bool{}}
	return k.digest(reflect.ValueOf(values))
}

type keyer struct {
	w        *bufio.Writer
	visiting map[pointer]bool      // the pointers being followed, to refuse cycles
	types    map[reflect.Type]bool // the types whose code has been written
}

// pointer has a type because a struct shares its address with its first field.
type pointer struct {
	address unsafe.Pointer
	to      reflect.Type
}

func (k keyer) digest(v reflect.Value) (string, error) {
	h := sha256.New()
	k.w = bufio.NewWriter(h)
	err := k.value(v)
	k.w.Flush()
	return hex.EncodeToString(h.Sum(nil)), err
}

func (k keyer) value(v reflect.Value) error {
	if t := v.Type(); t.PkgPath() == "main" {
		if err := k.typeCode(t); err != nil {
			return err
		}
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan:
		fmt.Fprintln(k.w, v.IsNil())
		if v.IsNil() {
			return nil
		}
		return k.referent(v)
	case reflect.Struct:
		return k.fields(v)
	case reflect.Slice, reflect.Array:
		return k.elements(v)
	case reflect.Map:
		return k.entries(v)
	}
	k.scalar(v)
	return nil
}

// scalar goes around String methods, which may give two values one name.
func (k keyer) scalar(v reflect.Value) {
	switch {
	case v.CanInt():
		fmt.Fprintln(k.w, v.Int())
	case v.CanUint():
		fmt.Fprintln(k.w, v.Uint())
	case v.CanFloat():
		fmt.Fprintln(k.w, v.Float())
	default:
		fmt.Fprintf(k.w, "%#v\n", v)
	}
}

func (k keyer) referent(v reflect.Value) error {
	switch v.Kind() {
	case reflect.Func:
		return k.function(v.Pointer())
	case reflect.Interface:
		// The concrete type decides which methods run.
		fmt.Fprintln(k.w, v.Elem().Type())
		if err := k.typeCode(v.Elem().Type()); err != nil {
			return err
		}
		return k.value(v.Elem())
	case reflect.Pointer:
		p := pointer{v.UnsafePointer(), v.Type()}
		if k.visiting[p] {
			return fmt.Errorf("a %v that points to itself %w", v.Type(), ErrOpaque)
		}
		k.visiting[p] = true
		defer delete(k.visiting, p)
		return k.value(v.Elem())
	}
	return fmt.Errorf("a %v %w", v.Type(), ErrOpaque)
}

func (k keyer) fields(v reflect.Value) error {
	for i := range v.NumField() {
		name := v.Type().Field(i).Name
		fmt.Fprint(k.w, name)
		if err := k.value(v.Field(i)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (k keyer) elements(v reflect.Value) error {
	fmt.Fprintln(k.w, v.Len())
	element := v.Type().Elem()
	if v.Kind() == reflect.Slice && element.Kind() <= reflect.Complex128 && element.PkgPath() != "main" {
		// Corpora and weights are millions of numbers: hash their memory as it is.
		_, err := k.w.Write(unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(element.Size())))
		return err
	}
	for i := range v.Len() {
		if err := k.value(v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (k keyer) entries(v reflect.Value) error {
	var digests []string
	for key, value := range v.Seq2() {
		entry := ""
		for _, half := range []reflect.Value{key, value} {
			// Each half starts afresh, so the order of the map cannot matter.
			digest, err := keyer{visiting: k.visiting, types: map[reflect.Type]bool{}}.digest(half)
			if err != nil {
				return err
			}
			entry += digest
		}
		digests = append(digests, entry)
	}
	slices.Sort(digests)
	fmt.Fprintln(k.w, digests)
	return nil
}

// typeCode writes the code of a type's methods, once.
func (k keyer) typeCode(t reflect.Type) error {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if k.types[t] || t.PkgPath() == "" {
		return nil
	}
	k.types[t] = true
	if t.PkgPath() != "main" {
		fmt.Fprintln(k.w, packageVersion(t.PkgPath()))
		return nil
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	file, ok := mainFile()
	if !ok {
		return fmt.Errorf("%s %w outside the main goroutine", name, ErrOpaque)
	}
	return writeCellCode(k.w, file, name)
}

func (k keyer) function(entry uintptr) error {
	frame := outermostFrame(entry)
	slash := strings.LastIndexByte(frame.Function, '/') + 1
	last, name, _ := strings.Cut(frame.Function[slash:], ".")
	// Closures are named like main.func1, and bound methods like T.Loss-fm.
	if name == "" || strings.ContainsAny(name, ".[") {
		return fmt.Errorf("a closure or method value %w, so declare a function at the top level", ErrOpaque)
	}
	fmt.Fprintln(k.w, frame.Function)
	if path := frame.Function[:slash] + last; path != "main" {
		fmt.Fprintln(k.w, packageVersion(path))
		return nil
	}
	return writeCellCode(k.w, frame.File, name)
}

// outermostFrame describes the function that starts at entry. Its first
// instruction may belong to an inlined callee, which FuncForPC would name.
func outermostFrame(entry uintptr) runtime.Frame {
	frames := runtime.CallersFrames([]uintptr{entry + 1, 0})
	for {
		frame, more := frames.Next()
		if frame.Func != nil {
			return frame
		}
		if !more {
			return runtime.Frame{}
		}
	}
}
