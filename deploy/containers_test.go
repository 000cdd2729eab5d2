package deploy

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/joho/godotenv"
	"go.yaml.in/yaml/v3"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(name string) string { return string(must(os.ReadFile(name))) }

// container is what the Compose or Kubernetes files say of one.
type container struct {
	args []string
	env  map[string]string
	// files are the repository's, by the path at which they are mounted.
	files map[string]string
	// mayUnshare says that nothing keeps bubblewrap from making its namespaces.
	mayUnshare bool
	grace      string
}

// passwords runs the script that makes them, in a folder of the test's.
func passwords(t *testing.T) map[string]string {
	script := filepath.Join(t.TempDir(), "passwords.sh")
	must(0, os.WriteFile(script, []byte(read("passwords.sh")), 0o600))
	must(exec.Command("sh", script).Output())
	if exec.Command("sh", script).Run() == nil {
		t.Error("the passwords were replaced")
	}
	return must(godotenv.Read(filepath.Join(filepath.Dir(script), ".env")))
}

// expand replaces what the pattern's first group names.
func expand(t *testing.T, pattern, text string, values map[string]string) string {
	reference := regexp.MustCompile(pattern)
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		value, defined := values[reference.FindStringSubmatch(match)[1]]
		if !defined {
			t.Errorf("%s is not defined", match)
		}
		return value
	})
}

func composed(t *testing.T) map[string]container {
	var file struct {
		Services map[string]struct {
			Command, Volumes []string
			Environment      map[string]string
			Security         []string `yaml:"security_opt"`
			Grace            string   `yaml:"stop_grace_period"`
		}
	}
	must(0, yaml.Unmarshal([]byte(expand(t, `\$\{(\w+)[^}]*\}`, read("compose.yaml"), passwords(t))), &file))
	containers := map[string]container{}
	for name, s := range file.Services {
		c := container{args: s.Command, env: s.Environment, files: map[string]string{}, grace: cmp.Or(s.Grace, "10s")}
		c.mayUnshare = strings.Join(s.Security, " ") == "seccomp=unconfined apparmor=unconfined systempaths=unconfined"
		for _, volume := range s.Volumes {
			if parts := strings.Split(volume, ":"); strings.HasPrefix(volume, "./") {
				c.files[parts[1]] = read(parts[0])
			}
		}
		containers[name] = c
	}
	return containers
}

type named struct{ Name string }

type pod struct {
	Grace   string `yaml:"terminationGracePeriodSeconds"`
	Volumes []struct {
		Name      string
		ConfigMap named `yaml:"configMap"`
	}
	Containers []struct {
		Name string
		Args []string
		Env  []struct {
			Name, Value string
			From        struct {
				Secret struct{ Key string } `yaml:"secretKeyRef"`
			} `yaml:"valueFrom"`
		}
		EnvFrom []struct {
			ConfigMap named `yaml:"configMapRef"`
		} `yaml:"envFrom"`
		Mounts []struct {
			Name string
			Path string `yaml:"mountPath"`
			Sub  string `yaml:"subPath"`
		} `yaml:"volumeMounts"`
		Security struct {
			Proc     string                `yaml:"procMount"`
			Seccomp  struct{ Type string } `yaml:"seccompProfile"`
			AppArmor struct{ Type string } `yaml:"appArmorProfile"`
		} `yaml:"securityContext"`
	}
}

func podsIn(files []string) (pods []pod) {
	for _, file := range files {
		for documents := yaml.NewDecoder(bytes.NewBufferString(read(file))); ; {
			var workload struct {
				Spec struct{ Template struct{ Spec pod } }
			}
			err := documents.Decode(&workload)
			if errors.Is(err, io.EOF) {
				break
			}
			pods = append(pods, must(workload, err).Spec.Template.Spec)
		}
	}
	return pods
}

func kustomized(t *testing.T) map[string]container {
	var kustomization struct {
		Resources []string
		Maps      []struct {
			Name            string
			Literals, Files []string
		} `yaml:"configMapGenerator"`
	}
	must(0, yaml.Unmarshal([]byte(read("kustomization.yaml")), &kustomization))
	configMaps := map[string]map[string]string{}
	for _, m := range kustomization.Maps {
		configMaps[m.Name] = must(godotenv.Unmarshal(strings.Join(m.Literals, "\n")))
		for _, file := range m.Files {
			configMaps[m.Name][filepath.Base(file)] = read(file)
		}
	}
	secrets, containers := passwords(t), map[string]container{}
	for _, p := range podsIn(kustomization.Resources) {
		volumes := map[string]map[string]string{}
		for _, volume := range p.Volumes {
			volumes[volume.Name] = configMaps[volume.ConfigMap.Name]
		}
		for _, spec := range p.Containers {
			c := container{args: spec.Args, env: map[string]string{}, files: map[string]string{}, grace: cmp.Or(p.Grace, "30") + "s"}
			c.mayUnshare = spec.Security.Proc == "Unmasked" && spec.Security.Seccomp.Type == "Unconfined" && spec.Security.AppArmor.Type == "Unconfined"
			for _, from := range spec.EnvFrom {
				maps.Copy(c.env, configMaps[from.ConfigMap.Name])
			}
			for _, variable := range spec.Env {
				if key := variable.From.Secret.Key; key != "" {
					c.env[variable.Name] = expand(t, `(.+)`, key, secrets)
				} else {
					// With no value, it is the pod's name.
					c.env[variable.Name] = expand(t, `\$\((\w+)\)`, cmp.Or(variable.Value, spec.Name+"-0"), c.env)
				}
			}
			for _, mount := range spec.Mounts {
				for name, text := range volumes[mount.Name] {
					c.files[filepath.Join(mount.Path, strings.TrimPrefix(name, mount.Sub))] = text
				}
			}
			containers[spec.Name] = c
		}
	}
	return containers
}
