package scenario

import (
	"reflect"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// likelyMeant returns the known field that the unknown one, given by its path, is a slip for.
func likelyMeant(target any, fieldPath string) (meant string, likely bool) {
	steps := strings.Split(fieldPath, ".")
	holder := reflect.TypeOf(target)
	for i, step := range steps {
		for holder.Kind() == reflect.Pointer || holder.Kind() == reflect.Slice {
			holder = holder.Elem()
		}
		if holder.Kind() != reflect.Struct {
			break // the dot is a part of the key, as in "title.zh"
		}
		names := namesOf(reflect.VisibleFields(holder), func(field reflect.StructField) string {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return name
		})
		name, _, _ := strings.Cut(step, "[")
		at := slices.Index(names, name)
		if at < 0 || i == len(steps)-1 {
			meant, edits := userinput.Nearest(name, names)
			return meant, edits <= min(2, len(name)/3)
		}
		holder = holder.Field(at).Type
	}
	return "", false
}
