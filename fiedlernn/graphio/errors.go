package graphio

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
)

// ParseError is a fault at a line of a file. Where the file is well formed but
// holds what this package does not read, it matches [errors.ErrUnsupported].
type ParseError struct {
	File string
	Line int // from 1
	Err  error
}

// Error gives the fault as file:line: message.
func (e *ParseError) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

// Unwrap returns the fault without its position.
func (e *ParseError) Unwrap() error { return e.Err }

// errorAt makes a [ParseError] that [inFile] completes.
func errorAt(line int, format string, args ...any) error {
	return &ParseError{Line: line, Err: fmt.Errorf(format, args...)}
}

// inFile puts the file's name in err, which may be nil.
func inFile(name string, err error) error {
	if fault, ok := errors.AsType[*ParseError](err); ok {
		fault.File = name
		return fault
	}
	if _, named := errors.AsType[*fs.PathError](err); named || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }
func (unsupportedError) Unwrap() error   { return errors.ErrUnsupported }

func unsupported(format string, args ...any) error {
	return unsupportedError(fmt.Sprintf(format, args...))
}

// quote makes a piece of a file short and safe to print.
func quote[T string | []byte](text T) string {
	const longest = 40
	if len(text) > longest {
		return strconv.Quote(string(text[:longest])) + "..."
	}
	return strconv.Quote(string(text))
}
