package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
)

// Knob is a field of a configuration with values to try. It is an axis of a
// [Trainer.Sweep], or a control of a [Trainer.Panel].
type Knob struct {
	field  string
	values []reflect.Value
}

// Vary returns the knob that sets the named field, such as "LearningRate" or
// "Outer.Inner", to each of the values.
func Vary[T any](field string, values ...T) Knob {
	knob := Knob{field: field}
	for _, value := range values {
		knob.values = append(knob.values, reflect.ValueOf(value))
	}
	return knob
}

// Sweep returns a run for each combination of the knobs' values, with the other
// fields as in base. The last knob changes fastest. A run that diverges is among
// the results; any other failure ends the sweep, which resumes when called again.
func (t Trainer[C, D]) Sweep(ctx context.Context, base C, data D, knobs ...Knob) ([]*Run, error) {
	configs, err := combinations(base, knobs)
	if err != nil {
		return nil, err
	}
	view := newView(t.Charts)
	defer view.clear()
	var runs []*Run
	for i, config := range configs {
		view.setTitle(fmt.Sprintf("Run %d of %d", i+1, len(configs)))
		run, err := t.run(ctx, config, data, view.watch)
		if err != nil && !errors.Is(err, ErrDiverged) {
			return runs, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func combinations[C any](base C, knobs []Knob) ([]C, error) {
	configs := []C{base}
	for _, knob := range knobs {
		if len(knob.values) == 0 {
			return nil, fmt.Errorf("%s has no values to try", knob.field)
		}
		var next []C
		for _, config := range configs {
			for _, value := range knob.values {
				if err := knob.set(&config, value); err != nil {
					return nil, err
				}
				next = append(next, config)
			}
		}
		configs = next
	}
	return configs, nil
}

// in returns the knob's field in the struct that config points to.
func (k Knob) in(config any) (reflect.Value, error) {
	v := reflect.ValueOf(config).Elem()
	for name := range strings.SplitSeq(k.field, ".") {
		if v.Kind() == reflect.Struct {
			if v = v.FieldByName(name); v.CanSet() {
				continue
			}
		}
		return v, fmt.Errorf("%v has no field %s", reflect.TypeOf(config).Elem(), k.field)
	}
	return v, nil
}

// set assigns value to the knob's field, as Go would assign a constant.
func (k Knob) set(config any, value reflect.Value) error {
	field, err := k.in(config)
	if err != nil {
		return err
	}
	switch {
	case !value.IsValid():
		field.SetZero()
	case value.Type().AssignableTo(field.Type()):
		field.Set(value)
	case representable(value, field.Type()):
		field.Set(value.Convert(field.Type()))
	default:
		return fmt.Errorf("%s is %v, which is not a valid %v", k.field, valueText(value), field.Type())
	}
	return nil
}

// representable reports whether a value of a predeclared type keeps its meaning
// as a to: 3 can be a float64, but 2.5 cannot be an int, nor -1 a uint64.
func representable(value reflect.Value, to reflect.Type) bool {
	target := reflect.Zero(to)
	if value.Type().PkgPath() != "" || !value.CanConvert(to) {
		return false
	}
	if !isNumber(value) || !isNumber(target) {
		return value.Kind() == to.Kind()
	}
	return target.CanFloat() || number(value.Convert(to)) == number(value)
}

func isNumber(v reflect.Value) bool { return v.CanInt() || v.CanUint() || v.CanFloat() }

func number(v reflect.Value) float64 {
	if !isNumber(v) {
		return math.NaN()
	}
	return v.Convert(reflect.TypeFor[float64]()).Float()
}
