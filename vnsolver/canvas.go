package vnsolver

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
)

// ink is an opaque color as it lies in an RGBA image, read as little-endian.
type ink uint32

const (
	black     ink = 0xff000000
	red       ink = 0xff0000ff
	blue      ink = 0xffb27200
	gray      ink = 0xff808080
	lightGray ink = 0xffc8c8c8
)

// opaque is the coverage of a whole pixel.
const opaque = 256

// canvas draws anti-aliased shapes that lie wholly inside it. A general
// rasterizer sweeps a shape's bounding box, which for a long diagonal edge is
// the whole picture; this one touches only the pixels that get ink.
type canvas struct{ *image.RGBA }

func newCanvas(size int) canvas {
	white := bytes.Repeat([]byte{0xff}, 4*size*size)
	return canvas{&image.RGBA{Pix: white, Stride: 4 * size, Rect: image.Rect(0, 0, size, size)}}
}

// segment walks along the longer axis. At each step the stroke covers one
// interval of the other axis, tracked in fixed point with 16 fraction bits.
func (c canvas) segment(from, to Point, thickness float64, color ink) {
	along, across := 4, c.Stride
	if math.Abs(to.Y-from.Y) > math.Abs(to.X-from.X) {
		from, to = Point{from.Y, from.X}, Point{to.Y, to.X}
		along, across = across, along
	}
	if from.X > to.X {
		from, to = to, from
	}
	first, end := int(from.X+0.5), int(to.X+0.5)
	if first == end {
		return
	}
	slope := (to.Y - from.Y) / (to.X - from.X)
	width := thickness * math.Sqrt(1+slope*slope)
	top := int((from.Y + slope*(float64(first)+0.5-from.X) - width/2) * (1 << 16))
	rise, span, pix, spread := int(slope*(1<<16)), int(width*opaque), c.Pix, color.spread()
	for column := first * along; column < end*along; column += along {
		at := column + top>>16*across
		cover := min(opaque-top>>8&0xff, span)
		blend((*[4]byte)(pix[at:at+4:at+4]), spread, cover)
		rest := span - cover
		for at += across; rest > opaque; at, rest = at+across, rest-opaque {
			binary.LittleEndian.PutUint32(pix[at:at+4:at+4], uint32(color))
		}
		blend((*[4]byte)(pix[at:at+4:at+4]), spread, rest)
		top += rise
	}
}

func (c canvas) disc(center Point, radius float64, color ink) {
	for y := int(center.Y - radius); y <= int(center.Y+radius); y++ {
		for x := int(center.X - radius); x <= int(center.X+radius); x++ {
			distance := math.Hypot(float64(x)+0.5-center.X, float64(y)+0.5-center.Y)
			cover := min(max(radius+0.5-distance, 0), 2*radius, 1)
			blend((*[4]byte)(c.Pix[c.PixOffset(x, y):]), color.spread(), int(cover*opaque))
		}
	}
}

// spread gives each of a color's four bytes 16 bits, so that one multiplication
// serves all channels.
func (color ink) spread() uint64 { return (uint64(color) | uint64(color)<<24) & lanes }

const lanes = 0x00ff00ff00ff00ff

// blend mixes a spread color into a pixel.
func blend(pixel *[4]byte, color uint64, cover int) {
	old := ink(binary.LittleEndian.Uint32(pixel[:])).spread()
	mixed := (old*opaque + (color-old)*uint64(cover)) / opaque & lanes
	binary.LittleEndian.PutUint32(pixel[:], uint32(mixed|mixed>>24))
}
