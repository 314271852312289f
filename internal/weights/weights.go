// Package weights stores float32 tensors as versioned safetensors files.
//
// A file's metadata holds the kind of model, the format's version, the model's
// own header as JSON, and a CRC-32C of that header and of every tensor, so that
// a damaged file is refused rather than giving wrong answers.
package weights

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"unsafe"

	"github.com/nlpodyssey/safetensors"

	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

const (
	version = "1"
	// maxFileSize is far above any model that can be trained here.
	maxFileSize = 1 << 32

	kindKey     = "fiedlernn.kind"
	versionKey  = "fiedlernn.version"
	headerKey   = "fiedlernn.header"
	checksumKey = "fiedlernn.crc32c"
)

// Tensor is a row-major array.
type Tensor struct {
	Shape  []int
	Values []float32
}

// Set holds tensors by name.
type Set map[string]Tensor

// Get returns the values of a tensor that must exist and have the given shape.
func (s Set) Get(name string, shape ...int) ([]float32, error) {
	tensor, found := s[name]
	if !found {
		return nil, fmt.Errorf("tensor %q is missing", name)
	}
	if !slices.Equal(tensor.Shape, shape) {
		return nil, fmt.Errorf("tensor %q has the shape %v, expected %v", name, tensor.Shape, shape)
	}
	return tensor.Values, nil
}

// CheckFinite names the first tensor that holds a NaN or an infinity.
func (s Set) CheckFinite() error {
	const exponent = 0x7f800000
	for _, name := range slices.Sorted(maps.Keys(s)) {
		for _, value := range s[name].Values {
			if math.Float32bits(value)&exponent == exponent {
				return fmt.Errorf("tensor %q holds %v", name, value)
			}
		}
	}
	return nil
}

// Save writes a file atomically. The header is any value that marshals to JSON.
func Save(path, kind string, header any, tensors Set) error {
	return atomicfile.Write(path, func(w io.Writer) error { return Encode(w, kind, header, tensors) })
}

// Encode is [Save] to a stream. Equal inputs give equal bytes.
func Encode(w io.Writer, kind string, header any, tensors Set) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	views := make(map[string]view, len(tensors))
	for name, tensor := range tensors {
		size := 1
		for _, length := range tensor.Shape {
			size *= length
		}
		if size != len(tensor.Values) {
			return fmt.Errorf("tensor %q has %d values for the shape %v", name, len(tensor.Values), tensor.Shape)
		}
		views[name] = view{tensor}
	}
	return safetensors.SerializeToWriter(views, map[string]string{
		kindKey: kind, versionKey: version, headerKey: string(text), checksumKey: checksum(string(text), tensors),
	}, w)
}

// view is a [safetensors.View]. The library's own cannot hold a scalar.
type view struct{ tensor Tensor }

func (view) DType() safetensors.DType { return safetensors.F32 }
func (v view) Data() []byte           { return toBytes(v.tensor.Values) }
func (v view) DataLen() uint64        { return 4 * uint64(len(v.tensor.Values)) }

func (v view) Shape() []uint64 {
	shape := make([]uint64, len(v.tensor.Shape))
	for axis, length := range v.tensor.Shape {
		shape[axis] = uint64(length)
	}
	return shape
}

// Load reads a file of the given kind and unmarshals its header into header.
// Errors name the file.
func Load(path, kind string, header any) (Set, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: not a model file: it is larger than the limit of 4 GiB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	tensors, err := Decode(data, kind, header)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return tensors, nil
}

// Decode is [Load] from memory. The tensors may share memory with data.
func Decode(data []byte, kind string, header any) (Set, error) {
	length, layout, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, fmt.Errorf("damaged, or not a safetensors file: %w", err)
	}
	metadata := layout.Metadata()
	switch {
	case metadata[kindKey] == "":
		return nil, errors.New("a safetensors file that fiedlernn did not write")
	case metadata[versionKey] != version:
		return nil, fmt.Errorf("format version %q is not supported, only version %s", metadata[versionKey], version)
	case metadata[kindKey] != kind:
		return nil, fmt.Errorf("the file is of kind %q, expected %q", metadata[kindKey], kind)
	}
	tensors, err := viewTensors(layout, data[8+length:])
	if err != nil {
		return nil, err
	}
	if checksum(metadata[headerKey], tensors) != metadata[checksumKey] {
		return nil, errors.New("damaged: the contents do not match their checksum")
	}
	if err := json.Unmarshal([]byte(metadata[headerKey]), header); err != nil {
		return nil, fmt.Errorf("malformed header: %w", err)
	}
	return tensors, nil
}

func viewTensors(layout safetensors.Metadata, body []byte) (Set, error) {
	tensors := Set{}
	for name, info := range layout.Tensors() {
		if info.DType != safetensors.F32 {
			return nil, fmt.Errorf("tensor %q is %v, and only F32 is supported", name, info.DType)
		}
		if info.DataOffsets[1] > uint64(len(body)) {
			return nil, fmt.Errorf("damaged: tensor %q ends after the file", name)
		}
		shape := make([]int, len(info.Shape))
		for axis, length := range info.Shape {
			shape[axis] = int(min(length, math.MaxInt32))
		}
		tensors[name] = Tensor{shape, fromBytes(body[info.DataOffsets[0]:info.DataOffsets[1]])}
	}
	return tensors, nil
}

func checksum(header string, tensors Set) string {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	fmt.Fprint(sum, header)
	for _, name := range slices.Sorted(maps.Keys(tensors)) {
		fmt.Fprint(sum, name, tensors[name].Shape)
		sum.Write(toBytes(tensors[name].Values))
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

// The format is little-endian. Where the machine is too, values and bytes are
// the same memory, which spares a copy of the whole model.
var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func toBytes(values []float32) []byte {
	if littleEndian {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
	}
	data := make([]byte, 0, 4*len(values))
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
	}
	return data
}

func fromBytes(data []byte) []float32 {
	if start := unsafe.Pointer(unsafe.SliceData(data)); littleEndian && len(data) > 0 && uintptr(start)%4 == 0 {
		return unsafe.Slice((*float32)(start), len(data)/4)
	}
	values := make([]float32, len(data)/4)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return values
}
