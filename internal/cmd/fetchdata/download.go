package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// maxAttempts counts only attempts that get no further than an earlier one.
const maxAttempts = 5

var (
	errTooLarge = errors.New("it is larger than -max-mb allows")
	errRefused  = errors.New("the server refused")
	errSilent   = errors.New("the server fell silent")
)

func newClient() *http.Client {
	// Ranges count the bytes as stored, so nothing may be decompressed on the way.
	return &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableCompression: true}}
}

// download fetches a file of the site into the staging folder, and calls use on
// it. If use fails, the file is fetched afresh once: that also mends a download
// that was resumed after the server's copy had changed.
func (f *fetcher) download(ctx context.Context, address string, use func(staged string) error) (err error) {
	staged := filepath.Join(f.folder, stagingFolder, strings.ReplaceAll(address[1:], "/", " "))
	for range 2 {
		if err = f.persist(ctx, f.site+address, staged); err != nil {
			break
		}
		if err = use(staged); ctx.Err() != nil {
			break
		}
		os.Remove(staged)
		if err == nil || errors.Is(err, errTooLarge) {
			break
		}
	}
	if errors.Is(err, errTooLarge) {
		os.Remove(staged)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.site+address, err)
	}
	return nil
}

// persist completes the staged file, with longer and longer pauses between
// attempts that gain nothing.
func (f *fetcher) persist(ctx context.Context, url, staged string) error {
	var furthest int64
	for attempts := 1; ; attempts++ {
		err := f.resume(ctx, url, staged)
		if err == nil || ctx.Err() != nil || errors.Is(err, errTooLarge) || errors.Is(err, errRefused) {
			return err
		}
		if size := sizeOf(staged); size > furthest {
			furthest, attempts = size, 1
		}
		if attempts == maxAttempts {
			return err
		}
		pause := f.firstPause << (attempts - 1)
		fmt.Fprintf(f.log, "  %v; trying again in %v\n", err, pause)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

// sizeOf is 0 for a missing file.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// resume asks for what the staged file lacks.
func (f *fetcher) resume(ctx context.Context, url, staged string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(f.patience, func() { cancel(errSilent) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	have := sizeOf(staged)
	if have > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	response, err := f.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusRequestedRangeNotSatisfiable && have > 0:
		return nil
	case status == http.StatusOK:
		have = 0
	case status == http.StatusPartialContent:
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout:
		return fmt.Errorf("the server answered %s", response.Status)
	default:
		return fmt.Errorf("%w: %s", errRefused, response.Status)
	}
	if response.ContentLength > f.maxBytes-have {
		return errTooLarge
	}
	return writeFrom(staged, have, &guardedReader{ctx: ctx, from: response.Body, left: f.maxBytes - have, onRead: func() { watchdog.Reset(f.patience) }})
}

// writeFrom replaces what the file holds from an offset on.
func writeFrom(path string, offset int64, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err = file.Truncate(offset); err == nil {
		_, err = io.Copy(io.NewOffsetWriter(file, offset), content)
	}
	return errors.Join(err, file.Close())
}

// guardedReader fails at cancellation, and once more than left bytes have come.
type guardedReader struct {
	ctx    context.Context
	from   io.Reader
	left   int64
	onRead func()
}

func (r *guardedReader) Read(p []byte) (int, error) {
	n, err := r.from.Read(p)
	if r.onRead != nil {
		r.onRead()
	}
	if r.left -= int64(n); r.left < 0 {
		return 0, errTooLarge
	}
	if r.ctx.Err() != nil {
		return n, context.Cause(r.ctx)
	}
	return n, err
}
