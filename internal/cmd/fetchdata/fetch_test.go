package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets"
)

var justOne = []string{"suitesparse/one.mtx.gz"}

func TestFetchesThePapersSelectionOnce(t *testing.T) {
	s := newSite(t)
	one := s.addOne()
	s.add("Copy", "one", 700, "1", "duplicate mesh")
	s.add("HB", "can_1054", 1054, "1", "structural problem")
	s.add("HB", "small", 512, "1", "mesh")
	s.add("HB", "unsymmetric", 600, "0.5", "mesh")
	s.add("HB", "large", 2000, "1", "mesh")
	for range 2 {
		if err := s.fetcher("-max-entries", "2000").run(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := s.fetched(), []string{"suitesparse/Copy/one.mtx.gz", "suitesparse/one.mtx.gz", "table2/can_1054.mtx"}; !slices.Equal(got, want) {
		t.Errorf("fetched %v, want %v", got, want)
	}
	if len(s.requests(one)) != 1 || !strings.Contains(s.log.String(), "[2/3] HB/one") {
		t.Errorf("%d requests, and the log:\n%s", len(s.requests(one)), &s.log)
	}
	c, err := datasets.Open(t.Context(), datasets.Options{Folder: s.folder})
	if err != nil || len(c.Matrices) != 2 || c.Matrices[0].Family != "Copy" || c.Matrices[1].Family != "HB" {
		t.Errorf("the folder opens as %+v, error %v", c.Matrices, err)
	}
}

func TestRecoversFromFaultsOfTheServer(t *testing.T) {
	for name, test := range map[string]struct {
		first func(w http.ResponseWriter, r *http.Request, content []byte)
		want  []string
	}{
		"busy": {func(w http.ResponseWriter, _ *http.Request, _ []byte) { w.WriteHeader(http.StatusServiceUnavailable) }, []string{"", ""}},
		"redirect": {func(w http.ResponseWriter, r *http.Request, _ []byte) {
			http.Redirect(w, r, r.URL.Path+"?moved", http.StatusFound)
		}, []string{"", ""}},
		"dropped": {func(w http.ResponseWriter, _ *http.Request, content []byte) { sendPart(w, content, 100) }, []string{"", "bytes=100-"}},
		"silent": {func(w http.ResponseWriter, r *http.Request, content []byte) {
			sendPart(w, content, 100)
			<-r.Context().Done()
		}, []string{"", "bytes=100-"}},
		"wrong checksum": {func(w http.ResponseWriter, _ *http.Request, content []byte) {
			_, _ = w.Write(append(slices.Clone(content[:len(content)-8]), "checksum"...))
		}, []string{"", ""}},
		"changed meanwhile": {func(w http.ResponseWriter, _ *http.Request, content []byte) {
			sendPart(w, make([]byte, len(content)), 100)
		}, []string{"", "bytes=100-", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			address := s.addOne()
			s.intercept = func(w http.ResponseWriter, r *http.Request, visit int) bool {
				if visit == 1 {
					test.first(w, r, s.files[address])
				}
				return visit == 1
			}
			f := s.fetcher()
			if name == "silent" {
				f.patience = time.Second
			}
			if err := f.run(t.Context()); err != nil || !slices.Equal(s.fetched(), justOne) || !slices.Equal(s.requests(address), test.want) {
				t.Errorf("error %v, files %v, ranges %q; want ranges %q", err, s.fetched(), s.requests(address), test.want)
			}
		})
	}
}

func TestStartsOverWhereRangesAreIgnored(t *testing.T) {
	s := newSite(t)
	content := s.files[s.addOne()]
	s.intercept = func(w http.ResponseWriter, _ *http.Request, visit int) bool {
		sendPart(w, content, min(visit*len(content)/(2*maxAttempts), len(content)))
		return true
	}
	if err := s.fetcher().run(t.Context()); err != nil || !slices.Equal(s.fetched(), justOne) {
		t.Errorf("error %v, files %v", err, s.fetched())
	}
}

func TestAnInterruptedRunResumes(t *testing.T) {
	s := newSite(t)
	address := s.addOne()
	ctx, cancel := context.WithCancel(t.Context())
	s.intercept = func(w http.ResponseWriter, r *http.Request, visit int) bool {
		switch visit {
		case 1:
			sendPart(w, s.files[address], 100)
		case 2:
			cancel()
			<-r.Context().Done()
		}
		return visit <= 2
	}
	if err := s.fetcher().run(ctx); !errors.Is(err, context.Canceled) || slices.Contains(s.fetched(), justOne[0]) {
		t.Fatalf("error %v, files %v", err, s.fetched())
	}
	if err := s.fetcher().run(t.Context()); err != nil || !slices.Equal(s.fetched(), justOne) || s.requests(address)[2] != "bytes=100-" {
		t.Errorf("error %v, files %v, ranges %q", err, s.fetched(), s.requests(address))
	}
}

func TestABadMatrixFailsAlone(t *testing.T) {
	for name, archive := range map[string][]byte{
		"not found":  nil,
		"no archive": []byte("<html>Sorry</html>"),
		"escaping":   pack(t, member{name: "../../bad.mtx", content: pathMatrix(600)}, member{name: "bad/../../bad.mtx", content: pathMatrix(600)}),
		"link":       pack(t, member{name: "bad/bad.mtx", linkTo: "../ssstats.csv"}),
		"malformed":  pack(t, member{name: "bad/bad.mtx", content: pathMatrix(600)[:900]}),
		"other size": pack(t, member{name: "bad/bad.mtx", content: pathMatrix(601)}),
	} {
		s := newSite(t)
		address := s.add("HB", "bad", 600, "1", "mesh")
		s.addOne()
		if s.files[address] = archive; archive == nil {
			delete(s.files, address)
		}
		if err := s.fetcher().run(t.Context()); err == nil || !slices.Equal(s.fetched(), justOne) || len(s.requests(address)) > 2 {
			t.Errorf("%s: error %v, files %v after %d requests", name, err, s.fetched(), len(s.requests(address)))
		}
	}
}

func TestLeavesOutWhatIsTooLarge(t *testing.T) {
	s := newSite(t)
	s.files[s.add("HB", "announced", 600, "1", "mesh")] = make([]byte, 2e6)
	s.files[s.add("HB", "expanding", 600, "1", "mesh")] = pack(t, member{name: "padding", content: strings.Repeat(" ", (maxExpansion+1)*1e6)})
	endless := s.add("HB", "endless", 600, "1", "mesh")
	s.addOne()
	s.intercept = func(w http.ResponseWriter, r *http.Request, _ int) bool {
		for err := error(nil); err == nil && r.URL.Path == endless; {
			_, err = w.Write(make([]byte, 1<<16))
		}
		return r.URL.Path == endless
	}
	if err := s.fetcher("-max-mb", "1").run(t.Context()); err != nil || !slices.Equal(s.fetched(), justOne) || strings.Count(s.log.String(), "left out") != 3 {
		t.Errorf("error %v, files %v, log:\n%s", err, s.fetched(), &s.log)
	}
}

func TestGivesUpOnADeadServer(t *testing.T) {
	s := newSite(t)
	var addresses []string
	for i := range maxFailuresInARow + 1 {
		addresses = append(addresses, s.add("HB", fmt.Sprint("m", i), 600, "1", "mesh"))
	}
	s.intercept = func(w http.ResponseWriter, _ *http.Request, _ int) bool {
		w.WriteHeader(http.StatusBadGateway)
		return true
	}
	err := s.fetcher().run(t.Context())
	if first, last := s.requests(addresses[0]), s.requests(addresses[maxFailuresInARow]); err == nil || len(first) != maxAttempts || len(last) != 0 {
		t.Errorf("error %v after %d requests for the first matrix and %d for the last", err, len(first), len(last))
	}
}

func TestABadIndexIsNotKept(t *testing.T) {
	for _, index := range []string{
		"<html>Sorry</html>",
		"2\ntoday\nHB,one,600,600,9,1,1,0,0,1,1,mesh\n",
		"1\ntoday\nHB,../../one,600,600,9,1,1,0,0,1,1,mesh\n",
		"1\ntoday\nHB,one,many,600,9,1,1,0,0,1,1,mesh\n",
		"1\ntoday\nHB,one\n",
	} {
		s := newSite(t)
		s.files["/files/ssstats.csv"] = []byte(index)
		err := s.fetcher().run(t.Context())
		if _, missing := os.Stat(filepath.Join(s.folder, "ssstats.csv")); err == nil || missing == nil || s.fetched() != nil {
			t.Errorf("%q: error %v, files %v", index, err, s.fetched())
		}
	}
}

func TestBadFlagsAreRefused(t *testing.T) {
	for _, args := range [][]string{{"folder"}, {"-max-mb", "0"}, {"-max-entries", "-1"}} {
		if _, err := parseFlags(args, io.Discard); err == nil {
			t.Errorf("%v: no error", args)
		}
	}
}
