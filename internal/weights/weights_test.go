package weights

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type header struct{ Name string }

var sample = Set{
	"matrix": {[]int{2, 3}, []float32{1, -2, 3, 0.25, 5e-20, 6e20}},
	"scalar": {[]int{}, []float32{7}},
}

func encoded(t testing.TB) []byte {
	var file bytes.Buffer
	if err := Encode(&file, "test", header{"one"}, sample); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestRoundTrip(t *testing.T) {
	data := encoded(t)
	if !bytes.Equal(data, encoded(t)) {
		t.Error("equal inputs gave different files")
	}
	for offset := range 4 { // Unaligned memory takes another path.
		var h header
		got, err := Decode(append(make([]byte, offset), data...)[offset:], "test", &h)
		if err != nil || h.Name != "one" || !reflect.DeepEqual(got, sample) {
			t.Errorf("offset %d: %v, %v, %v", offset, h, got, err)
		}
	}
}

func TestNoDamageGoesUnnoticed(t *testing.T) {
	data := encoded(t)
	for at := range data {
		if _, err := Decode(data[:at], "test", new(header)); err == nil {
			t.Errorf("the first %d bytes were accepted", at)
		}
		for bit := range 8 {
			damaged, h := slices.Clone(data), header{}
			damaged[at] ^= 1 << bit
			if got, err := Decode(damaged, "test", &h); err == nil && (h.Name != "one" || !reflect.DeepEqual(got, sample)) {
				t.Errorf("bit %d of byte %d changed the contents", bit, at)
			}
		}
	}
}

func TestOtherFilesAreToldApart(t *testing.T) {
	for want, change := range map[string][2]string{
		`version "2" is not supported`: {`version":"1"`, `version":"2"`},
		`of kind "best"`:               {`"test"`, `"best"`},
		"fiedlernn did not write":      {"fiedlernn.kind", "somebodys.kind"},
		"only F32":                     {"F32", "I32"},
	} {
		data := bytes.Replace(encoded(t), []byte(change[0]), []byte(change[1]), 1)
		if _, err := Decode(data, "test", new(header)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestEncodeRefusesAWrongShape(t *testing.T) {
	if err := Encode(new(bytes.Buffer), "test", nil, Set{"x": {[]int{2}, []float32{1}}}); err == nil {
		t.Error("one value was accepted for two")
	}
}

// FuzzDecode frames the header, so that mutations reach past its length.
func FuzzDecode(f *testing.F) {
	data := encoded(f)
	body := len(data) - 4*7
	f.Add(data[8:body], data[body:])
	f.Fuzz(func(t *testing.T, layout, body []byte) {
		file := slices.Concat([]byte{byte(len(layout)), byte(len(layout) >> 8), 0, 0, 0, 0, 0, 0}, layout, body)
		if got, err := Decode(file, "test", new(header)); err == nil && !reflect.DeepEqual(got, sample) {
			t.Errorf("accepted %v", got)
		}
	})
}
