package lab

import (
	"bytes"
	"encoding/base64"
	"encoding/gob"
	"fmt"
	"html"
	"image"
	"image/png"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/fiedlernn/fiedlernn/figures"
)

// Figures are displayed as PNG, which every code host shows. They are drawn
// with more pixels than they occupy, to stay sharp on dense screens.
const (
	drawnDPI = 170
	shownDPI = 120
)

// Show displays figures, tables and images in order. It prints any other value.
func Show(items ...any) {
	for _, item := range items {
		Check(show("", item))
	}
	gonbui.Sync()
}

// Printf displays a line of text. Unlike that of fmt.Printf, its place among a
// cell's figures and tables is certain.
func Printf(format string, args ...any) { Show(fmt.Sprintf(format, args...)) }

// Save shows a figure or a table, and writes it in all its formats as
// out/figures/name.* or out/tables/name.*.
func Save[T *figures.Figure | *figures.Table](name string, item T) {
	switch item := any(item).(type) {
	case *figures.Figure:
		Check(item.Save(Out("figures", name)))
	case *figures.Table:
		Check(item.Save(Out("tables", name)))
	}
	Show(item)
}

// show displays an item, in place of the last one shown under a nonempty id.
func show(id string, item any) error {
	if !gonbui.IsNotebook {
		printPlain(item)
		return nil
	}
	data := &protocol.DisplayData{DisplayID: id}
	var err error
	switch item := item.(type) {
	case *figures.Figure:
		var content []byte
		content, err = item.PNG(drawnDPI)
		data.Data = bundle{protocol.MIMEImagePNG: base64.StdEncoding.EncodeToString(content)}
		data.Metadata = map[string]any{string(protocol.MIMEImagePNG): map[string]any{"width": int(item.Width.Dots(shownDPI))}}
	case image.Image:
		var content bytes.Buffer
		err = png.Encode(&content, item)
		data.Data = bundle{protocol.MIMEImagePNG: base64.StdEncoding.EncodeToString(content.Bytes())}
	case *figures.Table:
		data.Data = bundle{protocol.MIMETextHTML: item.HTML(), protocol.MIMETextPlain: item.String()}
	default:
		data.Data = bundle{protocol.MIMETextPlain: fmt.Sprint(item)}
	}
	if err == nil {
		gonbui.SendData(data)
	}
	return err
}

// bundle holds one output in each of its formats.
type bundle = map[protocol.MIMEType]any

func printPlain(item any) {
	switch item.(type) {
	case *figures.Figure, image.Image:
		fmt.Println("(a figure)")
	default:
		fmt.Println(item)
	}
}

// Progress returns a function that shows how much of a task is done, from 0 to
// 1, in the form that the library's options take. The bar vanishes at 1.
func Progress(task string) func(done float64) {
	var (
		mu    sync.Mutex
		id    = gonbui.UniqueId()
		drawn = time.Now() // so that a quick task shows nothing
	)
	return func(done float64) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case !watched():
		case done >= 1:
			gonbui.UpdateHTML(id, "")
			gonbui.Sync()
		case time.Since(drawn) > redrawInterval:
			drawn = time.Now()
			gonbui.UpdateHTML(id, progressBar(done, task))
		}
	}
}

func progressBar(done float64, text string) string {
	return fmt.Sprintf(`<div class="lab-status"><progress value="%.3f" style="vertical-align:middle;margin-right:1em"></progress>%s</div>`,
		done, html.EscapeString(text))
}

// GoNB's pipe is a gob stream, and an image's metadata nests one map in another.
func init() { gob.Register(map[string]any{}) }
