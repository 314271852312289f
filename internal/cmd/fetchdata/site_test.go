package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// site imitates the collection on the loopback interface.
type site struct {
	t      *testing.T
	url    string
	folder string
	rows   []string
	files  map[string][]byte
	log    bytes.Buffer

	mu sync.Mutex
	// ranges holds the Range header of each request for an address.
	ranges map[string][]string
	// intercept may answer a request itself. visit counts from 1.
	intercept func(w http.ResponseWriter, r *http.Request, visit int) (answered bool)
}

func newSite(t *testing.T) *site {
	s := &site{t: t, folder: filepath.Join(t.TempDir(), "data"), files: map[string][]byte{}, ranges: map[string][]string{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.ranges[r.URL.Path] = append(s.ranges[r.URL.Path], r.Header.Get("Range"))
	visit, intercept := len(s.ranges[r.URL.Path]), s.intercept
	s.mu.Unlock()
	content, found := s.files[r.URL.Path]
	switch {
	case r.URL.Path == "/files/ssstats.csv" && !found:
		fmt.Fprintf(w, "%d\n08-Oct-2020 17:09:58\n%s", len(s.rows), strings.Join(s.rows, ""))
	case intercept != nil && intercept(w, r, visit):
	case !found:
		http.NotFound(w, r)
	default:
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func (s *site) requests(address string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ranges[address]
}

// add lists a path of n vertices, and returns the address of its archive.
func (s *site) add(group, name string, n int, symmetry, kind string) string {
	s.rows = append(s.rows, fmt.Sprintf("%s,%s,%d,%d,%d,1,1,0,0,%s,1,%s\n", group, name, n, n, 2*n-2, symmetry, kind))
	address := "/MM/" + group + "/" + name + ".tar.gz"
	s.files[address] = pack(s.t, member{name: name + "/" + name + "_b.mtx", content: "not the matrix"}, member{name: name + "/" + name + ".mtx", content: pathMatrix(n)})
	return address
}

func (s *site) addOne() string { return s.add("HB", "one", 600, "1", "mesh") }

func (s *site) fetcher(args ...string) *fetcher {
	f, err := parseFlags(append([]string{"-site", s.url, "-dir", s.folder}, args...), &s.log)
	if err != nil {
		s.t.Fatal(err)
	}
	f.firstPause = time.Millisecond
	return f
}

// fetched lists every file in and beside the data folder but the index.
func (s *site) fetched() (files []string) {
	err := fs.WalkDir(os.DirFS(filepath.Dir(s.folder)), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != "data/ssstats.csv" {
			files = append(files, strings.TrimPrefix(path, "data/"))
		}
		return err
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return files
}

func pathMatrix(n int) string {
	text := fmt.Appendf(nil, "%%%%MatrixMarket matrix coordinate pattern symmetric\n%d %d %d\n", n, n, n-1)
	for v := 1; v < n; v++ {
		text = fmt.Appendln(text, v+1, v)
	}
	return string(text)
}

type member struct{ name, content, linkTo string }

func pack(t *testing.T, members ...member) []byte {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	w := tar.NewWriter(zipped)
	for _, m := range members {
		header := tar.Header{Name: m.name, Size: int64(len(m.content)), Linkname: m.linkTo}
		if m.linkTo != "" {
			header.Typeflag = tar.TypeSymlink
		}
		if err := w.WriteHeader(&header); err != nil {
			t.Fatal(err)
		}
		_, _ = w.Write([]byte(m.content))
	}
	w.Close()
	zipped.Close()
	return archive.Bytes()
}

// sendPart announces all of content and sends its first bytes.
func sendPart(w http.ResponseWriter, content []byte, length int) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	_, _ = w.Write(content[:length])
	http.NewResponseController(w).Flush()
}
