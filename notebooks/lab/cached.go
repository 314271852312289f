package lab

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
	"github.com/fiedlernn/fiedlernn/internal/cache"
)

// Cached returns compute(ctx, input), from the disk if it has been computed
// before for an input with the same content and by the same code.
//
// compute is a function declared at the top level of a cell or package. It takes
// all that it depends on from input, so gather several values in a struct. Its
// result is plain data in exported fields, stored with encoding/gob.
func Cached[In, Out any](ctx context.Context, compute func(context.Context, In) (Out, error), input In) (Out, error) {
	var result Out
	key, err := cache.Key(compute, input)
	if err != nil {
		return result, err
	}
	dir, err := cache.Dir("results")
	if err != nil {
		return result, err
	}
	path := filepath.Join(dir, key+".gob")
	if stored, err := os.ReadFile(path); err == nil {
		if result, err := decode[Out](stored); err == nil {
			return result, nil
		}
	}
	if result, err = compute(ctx, input); err != nil {
		return result, err
	}
	if err := ctx.Err(); err != nil {
		return result, err // It may have been cut short.
	}
	stored, err := encodeWhole(result)
	if err != nil {
		return result, err
	}
	return result, atomicfile.WriteBytes(path, stored)
}

// encodeWhole encodes a value, and refuses one that would come back changed:
// gob drops unexported fields without a word.
func encodeWhole[T any](value T) ([]byte, error) {
	var stored bytes.Buffer
	if err := gob.NewEncoder(&stored).Encode(&value); err != nil {
		return nil, fmt.Errorf("a %T cannot be stored: %w", value, err)
	}
	back, err := decode[T](stored.Bytes())
	if err != nil {
		return nil, err
	}
	before, err := cache.Key(value)
	if err != nil {
		return nil, err
	}
	if after, err := cache.Key(back); err != nil || after != before {
		return nil, fmt.Errorf("a %T cannot be stored whole: export all of its fields", value)
	}
	return stored.Bytes(), nil
}

func decode[T any](stored []byte) (T, error) {
	var value T
	err := gob.NewDecoder(bytes.NewReader(stored)).Decode(&value)
	return value, err
}
