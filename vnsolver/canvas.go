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
	rise, span, pix := int(slope*(1<<16)), int(width*opaque), c.Pix
	for column := first * along; column < end*along; column += along {
		at := column + top>>16*across
		cover := min(opaque-top>>8&0xff, span)
		blend(pix[at:at+4], color, cover)
		rest := span - cover
		for at += across; rest > opaque; at, rest = at+across, rest-opaque {
			binary.LittleEndian.PutUint32(pix[at:at+4], uint32(color))
		}
		blend(pix[at:at+4], color, rest)
		top += rise
	}
}

func (c canvas) disc(center Point, radius float64, color ink) {
	for y := int(center.Y - radius); y <= int(center.Y+radius); y++ {
		for x := int(center.X - radius); x <= int(center.X+radius); x++ {
			distance := math.Hypot(float64(x)+0.5-center.X, float64(y)+0.5-center.Y)
			cover := min(max(radius+0.5-distance, 0), 2*radius, 1)
			blend(c.Pix[c.PixOffset(x, y):], color, int(cover*opaque))
		}
	}
}

// blend mixes color into a pixel. Spreading the four bytes over 64 bits lets
// one multiplication serve all channels.
func blend(pixel []byte, color ink, cover int) {
	const lanes = 0x00ff00ff00ff00ff
	old, fresh := uint64(binary.LittleEndian.Uint32(pixel)), uint64(color)
	mixed := ((old|old<<24)&lanes*uint64(opaque-cover) + (fresh|fresh<<24)&lanes*uint64(cover)) >> 8 & lanes
	binary.LittleEndian.PutUint32(pixel, uint32(mixed|mixed>>24))
}
