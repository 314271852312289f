package figures

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

// The limits of a rendering, which keep its memory below a gigabyte.
const (
	minSide   = vg.Inch / 2
	maxPixels = 50e6
)

// Save writes base.svg, base.pdf, base.png at 300 dpi, and the figure's data as
// base.csv. It makes the folder if need be, and writes nothing unless every
// format can be rendered.
func (f *Figure) Save(base string) error {
	return saveAll(base, []format{
		{".svg", f.SVG},
		{".pdf", f.PDF},
		{".png", func() ([]byte, error) { return f.PNG(printDPI) }},
		{".csv", func() ([]byte, error) { return []byte(f.Data().CSV()), nil }},
	})
}

type format struct {
	extension string
	render    func() ([]byte, error)
}

func saveAll(base string, formats []format) error {
	contents := make([][]byte, len(formats))
	faults := make([]error, len(formats))
	var group sync.WaitGroup
	for i, format := range formats {
		group.Go(func() { contents[i], faults[i] = format.render() })
	}
	group.Wait()
	for _, err := range faults {
		if err != nil {
			return fmt.Errorf("%s: %w", base, err)
		}
	}
	if err := os.MkdirAll(filepath.Dir(base), 0o755); err != nil {
		return err
	}
	for i, format := range formats {
		if err := atomicfile.WriteBytes(base+format.extension, contents[i]); err != nil {
			return err
		}
	}
	return nil
}

// PNG renders the figure at the given dots per inch, which the file records.
func (f *Figure) PNG(dpi int) ([]byte, error) {
	if dpi < 10 {
		return nil, fmt.Errorf("%d dpi: the resolution must be at least 10", dpi)
	}
	if err := f.check(dpi); err != nil {
		return nil, err
	}
	canvas := vgimg.NewWith(vgimg.UseWH(f.Width, f.Height), vgimg.UseDPI(dpi))
	if err := f.render(canvas); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, canvas.Image()); err != nil {
		return nil, err
	}
	return withResolution(file.Bytes(), dpi), nil
}

// withResolution inserts the pHYs chunk, which image/png does not write and
// without which a word processor shows the image at several times its size.
func withResolution(file []byte, dpi int) []byte {
	const afterHeader, unitMeter = 33, 1
	perMeter := uint32(math.Round(float64(dpi) / 0.0254))
	chunk := []byte("\x00\x00\x00\x09pHYs")
	chunk = binary.BigEndian.AppendUint32(chunk, perMeter)
	chunk = binary.BigEndian.AppendUint32(chunk, perMeter)
	chunk = append(chunk, unitMeter)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Insert(file, afterHeader, chunk...)
}

func (f *Figure) check(dpi int) error {
	pixels := f.Width.Dots(float64(max(dpi, printDPI))) * f.Height.Dots(float64(max(dpi, printDPI)))
	switch {
	case f.err != nil:
		return f.err
	case len(f.Plots) == 0 || slices.Contains(f.Plots, nil):
		return errors.New("the figure has no plot, or a nil one")
	case !(f.Width >= minSide && f.Height >= minSide && pixels <= maxPixels):
		return fmt.Errorf("a figure of %.3g by %.3g inches: each side must be at least half an inch, and the whole at most %.0f million pixels",
			f.Width/vg.Inch, f.Height/vg.Inch, maxPixels/1e6)
	}
	return nil
}

// render turns into errors the panics with which gonum/plot answers an edit
// that cannot be drawn, such as a logarithmic axis that reaches zero.
func (f *Figure) render(canvas vg.CanvasSizer) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the figure cannot be drawn: %v", fault)
		}
	}()
	f.draw(draw.New(canvas))
	return nil
}
