package app

import (
	"strings"

	"github.com/spf13/cobra"
)

// Complete has the shell offer these choices for a flag.
func Complete(cmd *cobra.Command, flag string, choices []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// ListenAddress keeps ":8080" on loopback: every interface must be asked for by name.
func ListenAddress(typed string) string {
	if strings.HasPrefix(typed, ":") {
		return "127.0.0.1" + typed
	}
	return typed
}
