package stepcmd_test

import (
	"testing"

	"github.com/fdegym/fdegym/internal/clitest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

const (
	token                        = "test-token"
	solution, question, patience = clitest.Solution, clitest.Question, clitest.Patience
)

type user struct{ *clitest.User }

func newUser(t *testing.T, edits scenariotest.Edits) *user {
	t.Helper()
	u := &user{clitest.New(t, edits)}
	u.Env = append(u.Env, "FDEGYM_API_TOKEN="+token)
	return u
}
