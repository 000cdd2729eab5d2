package schemas

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	generate "github.com/invopop/jsonschema"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/fdegym/fdegym/pkg/event"
)

var update = flag.Bool("update", false, "rewrite the generated schemas; read the diff before you commit it")

// reflector describes types with the comments of a package in pkg.
func reflector(t *testing.T, pkg string) *generate.Reflector {
	t.Helper()
	r := &generate.Reflector{AllowAdditionalProperties: true, ExpandedStruct: true, Anonymous: true}
	// The generator joins the two paths to get the package's own.
	if err := r.AddGoComments("github.com/fdegym/fdegym/schemas", "../pkg/"+pkg, generate.WithFullComment()); err != nil {
		t.Fatal(err)
	}
	for name, comment := range r.CommentMap {
		r.CommentMap[name] = strings.Join(strings.Fields(comment), " ")
	}
	return r
}

// holdTo compares a schema with its file, and returns it compiled.
func holdTo(t *testing.T, path string, schema *generate.Schema) *jsonschema.Schema {
	t.Helper()
	want, err := json.MarshalIndent(schema, "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile(path, want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
		t.Fatalf("%s does not match its Go type; run: go test ./schemas -update", path)
	}
	compiled, err := jsonschema.NewCompiler().Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func validate(schema *jsonschema.Schema, encoded []byte) error {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

// fill gives every field a value, so that each is checked against the schema.
func fill(value reflect.Value) {
	switch kind := value.Kind(); {
	case value.Type() == reflect.TypeFor[json.RawMessage]():
		value.SetBytes([]byte(`{}`))
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem())
	case kind == reflect.Struct:
		for _, field := range value.Fields() {
			fill(field)
		}
	case kind == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0))
	case kind == reflect.Map:
		value.Set(reflect.MakeMap(value.Type()))
		value.SetMapIndex(reflect.ValueOf("key"), reflect.Zero(value.Type().Elem()))
	case kind == reflect.String:
		value.SetString("text")
	case kind == reflect.Bool:
		value.SetBool(true)
	default:
		value.Set(reflect.ValueOf(1).Convert(value.Type()))
	}
}

func TestEventSchemasMatchTheTypes(t *testing.T) {
	r := reflector(t, "event")
	envelope := holdTo(t, "events/event.schema.json", r.Reflect(event.Event{}))
	for _, kind := range event.Kinds() {
		payload := event.Blank(kind)
		schema := holdTo(t, "events/"+string(kind)+".schema.json", r.Reflect(payload))
		fill(reflect.ValueOf(payload).Elem())
		e, err := event.New(event.Source{Experiment: "e", Plan: "p", Producer: event.Adapter}, 1, time.Now(), payload)
		if err != nil {
			t.Fatal(err)
		}
		whole, _ := event.Marshal(e)
		if errEnvelope, errData := validate(envelope, whole), validate(schema, e.Data); errEnvelope != nil || errData != nil {
			t.Errorf("%s: %v, %v", kind, errEnvelope, errData)
		}
		if validate(envelope, bytes.Replace(whole, []byte(`"n":1`), []byte(`"n":"1"`), 1)) == nil {
			t.Error("the envelope's schema takes text for a number")
		}
	}
	if files, _ := filepath.Glob("events/*.json"); len(files) != len(event.Kinds())+1 {
		t.Errorf("%d schemas for %d kinds and the envelope", len(files), len(event.Kinds()))
	}
}
