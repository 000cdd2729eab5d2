package casecmd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/fdegym/fdegym/internal/app"
)

// checkVacant refuses a folder in which something could be overwritten.
func checkVacant(dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case dir == "":
		err = errors.New("the folder's name is empty")
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case len(entries) > 0:
		err = fmt.Errorf("%s already holds files, and nothing is overwritten; name a new or empty folder", dir)
	}
	return app.BadInput(err)
}
