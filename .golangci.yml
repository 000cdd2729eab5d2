version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errchkjson
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errchkjson:
      check-error-free-encoding: false
    depguard:
      rules:
        shared-code-knows-no-service:
          files: ["**/pkg/**"]
          deny:
            - pkg: github.com/fdegym/fdegym/services
              desc: pkg/ imports no service
            - pkg: github.com/fdegym/fdegym/internal
              desc: pkg/ knows nothing of the command line
        adapter:
          files: ["**/services/adapter/**"]
          list-mode: lax
          allow: [github.com/fdegym/fdegym/services/adapter]
          deny: &other-services
            - pkg: github.com/fdegym/fdegym/services
              desc: services share nothing but NATS and the log
        dashboard:
          files: ["**/services/dashboard/**"]
          list-mode: lax
          allow: [github.com/fdegym/fdegym/services/dashboard]
          deny: *other-services
        dispatcher:
          files: ["**/services/dispatcher/**"]
          list-mode: lax
          allow: [github.com/fdegym/fdegym/services/dispatcher]
          deny: *other-services
        grader:
          files: ["**/services/grader/**"]
          list-mode: lax
          allow: [github.com/fdegym/fdegym/services/grader]
          deny: *other-services
        recorder:
          files: ["**/services/recorder/**"]
          list-mode: lax
          allow: [github.com/fdegym/fdegym/services/recorder]
          deny: *other-services
        stakeholder:
          files: ["**/services/stakeholder/**"]
          list-mode: lax
          allow: [github.com/fdegym/fdegym/services/stakeholder]
          deny: *other-services
  exclusions:
    presets: [std-error-handling]
    rules:
      # Each payload's Kind method is explained by the interface.
      - path: pkg/event/kinds.go
        linters: [revive]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/fdegym/fdegym]
