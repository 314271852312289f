package lab

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/fiedlernn/fiedlernn/figures"
)

//go:embed form.html
var formHTML string

// form is the HTML side of a panel. Its exported fields are for form.html.
type form struct {
	ID       string // of the element, and the address of its messages
	Controls []control
	Training bool
}

// control is a knob as the browser shows it.
type control struct {
	Field, Label string
	Slider       bool
	Choices      []string
	Selected     int

	knob Knob // its values have the field's type, and match Choices
}

// Notch returns the slider's first position, counting from 1.
func (c control) Notch() int { return c.Selected + 1 }

func newControls[C any](base C, knobs []Knob) ([]control, error) {
	var controls []control
	for _, knob := range knobs {
		c, err := newControl(base, knob)
		if err != nil {
			return nil, err
		}
		controls = append(controls, c)
	}
	return controls, nil
}

func newControl[C any](base C, knob Knob) (control, error) {
	initial, err := knob.in(&base)
	if err != nil {
		return control{}, err
	}
	var values []reflect.Value
	for _, value := range knob.values {
		config := base
		if err := knob.set(&config, value); err != nil {
			return control{}, err
		}
		field, _ := knob.in(&config)
		values = append(values, field)
	}
	isInitial := func(v reflect.Value) bool { return valueText(v) == valueText(initial) }
	if !slices.ContainsFunc(values, isInitial) {
		values = slices.Insert(values, 0, initial)
	}
	_, named := initial.Interface().(fmt.Stringer)
	c := control{Field: knob.field, Label: inWords(knob.field), Slider: isNumber(initial) && !named}
	if c.Slider {
		slices.SortFunc(values, func(a, b reflect.Value) int { return cmp.Compare(number(a), number(b)) })
	}
	for _, value := range values {
		c.Choices = append(c.Choices, valueText(value))
	}
	c.knob, c.Selected = Knob{knob.field, values}, slices.IndexFunc(values, isInitial)
	return c, nil
}

// read sets the fields of the struct that config points to from the controls' text.
func (f form) read(config any, values map[string]string) error {
	for _, c := range f.Controls {
		value, err := c.parse(strings.TrimSpace(values[c.Field]))
		if err != nil {
			return err
		}
		if err := c.knob.set(config, value); err != nil {
			return err
		}
	}
	return nil
}

func (c control) parse(text string) (reflect.Value, error) {
	if i := slices.Index(c.Choices, text); i >= 0 {
		return c.knob.values[i], nil
	}
	if !c.Slider {
		return reflect.Value{}, fmt.Errorf("%s is %q, which is not one of its choices", c.Field, text)
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return reflect.ValueOf(whole), nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return reflect.Value{}, fmt.Errorf("%s is %q, which is not a number", c.Field, text)
	}
	return reflect.ValueOf(value), nil
}

// render returns one part of form.html.
func (f form) render(part string) string {
	var out strings.Builder
	Check(template.Must(template.New("").Parse(formHTML)).ExecuteTemplate(&out, part, f))
	return out.String()
}

// table stands in for the controls where there is no browser.
func (f form) table() *figures.Table {
	table := figures.NewTable("Controls", "control", "set to", "offers")
	table.Note = "In JupyterLab (make lab) these are sliders and lists, with Start and Stop buttons."
	for _, c := range f.Controls {
		table.Add(c.Label, c.Choices[c.Selected], strings.Join(c.Choices, ", "))
	}
	return table
}
