package apitest

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

type object = map[string]any

// Schema lists what a program can rely on in JSON schemas.
type Schema struct {
	// Root is the document in which a $ref is looked up.
	Root object
	// Input is set for what the program sends. To require more of it is a break, as it is to promise less of an output.
	Input bool
}

// Resolve returns the part of the document that node refers to, or else node.
func (s Schema) Resolve(node any) object {
	part, _ := node.(object)
	ref, refers := part["$ref"].(string)
	if !refers {
		return part
	}
	part = s.Root
	for _, key := range strings.Split(ref, "/")[1:] {
		part, _ = part[key].(object)
	}
	return part
}

// Lines returns a line for each type, choice and required field in the schema of the value at path.
func (s Schema) Lines(path string, schema any) []string { return s.lines(path, schema, nil) }

// lines is given the references that led to node, so that one which holds itself ends.
func (s Schema) lines(path string, node any, within []any) (lines []string) {
	given, _ := node.(object)
	if ref := given["$ref"]; ref != nil {
		if slices.Contains(within, ref) {
			return []string{path + " recurs"}
		}
		within = append(slices.Clone(within), ref)
	}
	schema := s.Resolve(node)
	lines = append([]string{path}, s.required(path, schema)...)
	for _, kind := range listOf(schema["type"]) {
		lines = append(lines, fmt.Sprint(path, " ", kind))
	}
	for _, choice := range slices.Concat(listOf(schema["enum"]), listOf(schema["const"])) {
		lines = append(lines, fmt.Sprint(path, " = ", choice))
	}
	for _, part := range slices.Concat(listOf(schema["allOf"]), listOf(schema["anyOf"]), listOf(schema["oneOf"])) {
		lines = append(lines, s.lines(path, part, within)...)
	}
	if items := schema["items"]; items != nil {
		lines = append(lines, s.lines(path+"[]", items, within)...)
	}
	properties, _ := schema["properties"].(object)
	for name, property := range properties {
		lines = append(lines, s.lines(path+"."+name, property, within)...)
	}
	if len(lines) > 1 { // the bare path is for a value of any type
		return lines[1:]
	}
	return lines
}

func (s Schema) required(path string, schema object) (lines []string) {
	var names []string
	for _, name := range listOf(schema["required"]) {
		names = append(names, fmt.Sprint(name))
		lines = append(lines, fmt.Sprint(path, ".", name, " always"))
	}
	if !s.Input || schema["properties"] == nil {
		return lines
	}
	slices.Sort(names)
	return []string{fmt.Sprint(path, " requires ", names)}
}

// listOf returns a JSON list as it is, and any other value as a list of one.
func listOf(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// Fields returns a line for each field in the JSON of a value of type t, which stands at path.
func Fields(path string, t reflect.Type) (lines []string) {
	if t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return []string{path + " string"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return Fields(path, t.Elem())
	case reflect.Slice, reflect.Array:
		return Fields(path+"[]", t.Elem())
	case reflect.Map:
		return Fields(path+".*", t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			switch {
			case name == "" && f.Anonymous:
				lines = append(lines, Fields(path, f.Type)...)
			case name == "" && f.IsExported():
				lines = append(lines, Fields(path+"."+f.Name, f.Type)...)
			case name != "-" && f.IsExported():
				lines = append(lines, Fields(path+"."+name, f.Type)...)
			}
		}
		return lines
	}
	return []string{path + " " + t.Kind().String()}
}
