package lab

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unicode"
)

// Setting is one field of a run's configuration, as text. The field of a nested
// struct is named like "Outer.Inner".
type Setting struct{ Name, Value string }

func settingsOf(config any) []Setting {
	return appendSettings(nil, "", reflect.ValueOf(config))
}

func appendSettings(settings []Setting, name string, v reflect.Value) []Setting {
	if v.Kind() != reflect.Struct || name != "" && v.Type().Implements(reflect.TypeFor[fmt.Stringer]()) {
		return append(settings, Setting{name, valueText(v)})
	}
	for field, value := range v.Fields() {
		switch {
		case !field.IsExported():
		case field.Anonymous && value.Kind() == reflect.Struct:
			settings = appendSettings(settings, name, value)
		default:
			settings = appendSettings(settings, strings.TrimPrefix(name+"."+field.Name, "."), value)
		}
	}
	return settings
}

// valueText names a value in tables, legends and controls.
func valueText(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Invalid:
		return "none"
	case reflect.Func:
		if v.IsNil() {
			return "none"
		}
		name := runtime.FuncForPC(v.Pointer()).Name()
		return name[strings.LastIndexByte(name, '.')+1:]
	case reflect.Pointer, reflect.Interface:
		return valueText(v.Elem())
	}
	return fmt.Sprint(v.Interface())
}

// nameOf returns what data calls itself, if anything.
func nameOf(data any) string {
	if v := reflect.Indirect(reflect.ValueOf(data)); v.Kind() == reflect.Struct {
		if name := v.FieldByName("Name"); name.Kind() == reflect.String {
			return name.String()
		}
	}
	if named, ok := data.(fmt.Stringer); ok {
		return named.String()
	}
	return ""
}

// inWords turns a field's name into a label: LearningRate reads "learning rate".
func inWords(name string) string {
	letters := []rune(strings.ReplaceAll(name, ".", " "))
	var words strings.Builder
	for i, letter := range letters {
		if unicode.IsUpper(letter) && i > 0 && unicode.IsLower(letters[i-1]) {
			words.WriteByte(' ')
		}
		if i+1 < len(letters) && unicode.IsLower(letters[i+1]) {
			letter = unicode.ToLower(letter) // An acronym keeps its capitals.
		}
		words.WriteRune(letter)
	}
	return words.String()
}
