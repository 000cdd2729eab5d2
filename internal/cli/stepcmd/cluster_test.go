package stepcmd_test

import "testing"

func TestARunInACluster(t *testing.T) {
	u := newUser(t, nil)
	u.JoinCluster()
	defer u.Services()()

	run := u.Start("--name", "shared")
	if held := u.Holders(); len(held) > 0 {
		t.Errorf("a cluster needs no holder: %v", held)
	}
	u.Contains(u.Fdegym(0, "exec", run, "--", question).Stdout, "3 euros")
	u.Fdegym(0, "cancel", "shared")
	u.Contains(u.Fdegym(1, "resume", "shared").Stderr, "left to it")
	u.Pipe(solution, 0, "exec", run, "--", "cat > system/fees.py")
	u.JSON(u.Fdegym(0, "submit", run, "--json").Stdout, "score", "0.99")
	u.Contains(u.Fdegym(1, "exec", run, "--", "true").Stderr, "the run is over")
	u.Contains(u.Fdegym(2, "exec", "abc-1", "--", "true").Stderr, "no run of that id")
}
