package admission

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// tellingBytes is the length from which a match of text is no coincidence.
const tellingBytes = 60

// judgeWorld builds a task twice. The two must be alike, and hold nothing that is meant to be
// hidden.
func judgeWorld(ctx context.Context, world *pyhost.World) []Check {
	build := Check{Variant: world.Task.Variant, WorldSeed: &world.Run.WorldSeed, Name: "same build"}
	leaks := build
	leaks.Name = "no leak"
	first, err := world.Build(ctx)
	var second filetree.Tree
	var markers []string
	if err == nil {
		second, err = world.Build(ctx)
	}
	if err == nil {
		markers, err = world.HeldOutMarkers(ctx)
	}
	if err != nil {
		build.Note = err.Error()
		return []Check{build}
	}
	if differing := first.Overlay(second).Paths(); len(differing) > 0 {
		build.Note = "two builds differ in " + differing[0]
	}
	leaks.Note = leakIn(first, secretsOf(world.Task, markers))
	return []Check{build, leaks}
}

// addFindings takes in the checks of judgeWorld, which fail if they have a note.
func (r *Report) addFindings(checks []Check) {
	for _, check := range checks {
		r.add(check, check.Note == "")
	}
}

type secret struct {
	what string
	text []byte
}

func secretsOf(task *scenario.Task, markers []string) []secret {
	var secrets []secret
	for _, marker := range markers {
		if marker != "" {
			secrets = append(secrets, secret{fmt.Sprintf("the held-out marker %.60q", marker), []byte(marker)})
		}
	}
	s := task.Scenario
	for _, name := range []string{"grader.py", "npcs.json", "truth.json", "variants.json", "walkthrough.json", "solutions/oracle.py"} {
		if content, _ := s.File(name); len(bytes.TrimSpace(content)) >= tellingBytes {
			secrets = append(secrets, secret{"the case's " + name, bytes.TrimSpace(content)})
		}
	}
	for _, person := range task.Cast.People {
		for _, topic := range person.Topics {
			isKey := slices.ContainsFunc(topic.Facts, func(fact string) bool { return slices.Contains(s.KeyFacts, fact) })
			if isKey && len(topic.Answer) >= tellingBytes {
				secrets = append(secrets, secret{fmt.Sprintf("%s's answer on %s", person.ID, topic.ID), []byte(topic.Answer)})
			}
		}
	}
	return secrets
}

func leakIn(workspace filetree.Tree, secrets []secret) string {
	for _, name := range workspace.Paths() {
		for _, secret := range secrets {
			if bytes.Contains(workspace[name].Data, secret.text) {
				return name + " holds " + secret.what
			}
		}
	}
	return ""
}
