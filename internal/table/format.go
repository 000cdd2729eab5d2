package table

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// Format is a way to print rows. It is a flag's value too.
type Format string

// The formats.
const (
	Text     Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
)

var formats = []string{string(Text), string(JSON), string(CSV), string(Markdown)}

// Flags gives a command --format, and --json as its short form.
func Flags(cmd *cobra.Command) *Format {
	format := new(Text)
	cmd.Flags().Var(format, "format", "print as "+strings.Join(formats, ", "))
	cmd.Flags().BoolFunc("json", "the same as --format json", func(value string) error {
		wanted, err := strconv.ParseBool(value)
		if wanted {
			*format = JSON
		}
		return err
	})
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return format
}

// Set implements pflag.Value.
func (f *Format) Set(name string) error {
	switch format := Format(strings.ToLower(name)); format {
	case Text, JSON, CSV, Markdown:
		*f = format
	case "md":
		*f = Markdown
	default:
		return userinput.Unknown("format", name, formats)
	}
	return nil
}

func (f *Format) String() string { return string(*f) }

// Type implements pflag.Value.
func (*Format) Type() string { return "format" }
