package figures

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG renders the figure with its text as text, and embeds the glyphs that it
// uses.
func (f *Figure) SVG() ([]byte, error) {
	if err := f.check(printDPI); err != nil {
		return nil, err
	}
	canvas := &svgCanvas{Canvas: vgsvg.New(f.Width, f.Height), used: map[string]*usedFont{}}
	if err := f.render(canvas); err != nil {
		return nil, err
	}
	var file, fonts strings.Builder
	if _, err := canvas.WriteTo(&file); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(canvas.used)) {
		rule, err := canvas.used[name].rule()
		if err != nil {
			return nil, err
		}
		fonts.WriteString(rule)
	}
	// Users' text cannot match these, since its quotes and brackets are escaped.
	return []byte(strings.NewReplacer(
		`</svg>`, "<defs><style>\n"+fonts.String()+"</style></defs>\n</svg>",
		`style="font-family:Liberation Sans;`, `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
		`href="data:image/jpg;`, `href="data:image/png;`, // vgsvg mislabels its PNGs
	).Replace(file.String())), nil
}

// svgCanvas notes which characters are drawn. vgsvg can only embed whole fonts,
// at half a megabyte each.
type svgCanvas struct {
	*vgsvg.Canvas
	used map[string]*usedFont
}

type usedFont struct {
	face font.Face
	text []rune
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	text = printable(text)
	if c.used[face.Name()] == nil {
		c.used[face.Name()] = &usedFont{face: face}
	}
	used := c.used[face.Name()]
	used.text = append(used.text, []rune(covered(face, text))...)
	c.Canvas.FillString(face, at, text)
}

// rule returns a CSS rule that holds the used glyphs.
func (u *usedFont) rule() (string, error) {
	family, err := u.face.Face.Name(nil, sfnt.NameIDFamily)
	if err != nil {
		return "", err
	}
	ttf, err := fontFile(u.face)
	if err != nil {
		return "", err
	}
	slices.Sort(u.text)
	subset := fpdf.UTF8CutFont(ttf, string(slices.Compact(u.text)))
	style := "normal"
	if u.face.Font.Style != xfont.StyleNormal {
		style = "italic"
	}
	return fmt.Sprintf("@font-face{font-family:%q;font-weight:%d;font-style:%s;src:url(data:font/ttf;base64,%s)}\n",
		family, 400+100*int(u.face.Font.Weight), style, base64.StdEncoding.EncodeToString(subset)), nil
}

// fontFile returns a copy of the face's file, which fpdf may change.
func fontFile(face font.Face) ([]byte, error) {
	var ttf bytes.Buffer
	_, err := face.Face.WriteSourceTo(nil, &ttf)
	return ttf.Bytes(), err
}

// printable puts spaces for control characters, which XML and LaTeX forbid.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text)
}

// covered puts a box for each character that the face lacks.
func covered(face font.Face, text string) string {
	var buffer sfnt.Buffer
	return strings.Map(func(r rune) rune {
		if glyph, err := face.Face.GlyphIndex(&buffer, r); err != nil || glyph == 0 {
			return '□'
		}
		return r
	}, text)
}
