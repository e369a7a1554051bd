version: "2"

run:
  tests: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: none
  enable:
    - bodyclose
    - depguard
    - errcheck
    - errorlint
    - gocritic
    - govet
    - ineffassign
    - misspell
    - revive
    - staticcheck
    - unconvert
    - unused
  exclusions:
    rules:
      # Cluster API still reads the deprecated list of conditions, so it must be written.
      - path: operator/corecluster/initialized\.go
        text: "SA1019: .*v1beta2.Condition is deprecated"
      # Tables of untidy input have such keys on purpose.
      - path: _test\.go
        text: "mapKey: suspicious whitespace"
  settings:
    # Imports run one way. In a lax rule the longer of two matching prefixes wins.
    depguard:
      rules:
        operator:
          list-mode: lax
          files: ["${base-path}/operator/**"]
          allow: [github.com/seatrial/seatrial/operator]
          deny:
            - pkg: github.com/seatrial/seatrial
              desc: the operator is production code and imports nothing else of the project
        fakecloud:
          list-mode: lax
          files: ["${base-path}/fakecloud/**"]
          allow: [github.com/seatrial/seatrial/fakecloud]
          deny:
            - pkg: github.com/seatrial/seatrial
              desc: the fake cloud imports nothing else of the project
            - pkg: k8s.io/api
              desc: the fake cloud knows nothing of Kubernetes
            - pkg: k8s.io/client-go
              desc: the fake cloud knows nothing of Kubernetes
            - pkg: sigs.k8s.io/cluster-api
              desc: the fake cloud knows nothing of Kubernetes
            - pkg: sigs.k8s.io/controller-runtime
              desc: the fake cloud knows nothing of Kubernetes
        fakecloud-wire:
          list-mode: lax
          files: ["${base-path}/fakecloud/**", "!$test"]
          deny:
            - pkg: github.com/stackitcloud
              desc: with the SDK's types on both ends of the wire, a mistake would cancel out
            - pkg: github.com/linode
              desc: with the SDK's types on both ends of the wire, a mistake would cancel out
        containers:
          list-mode: lax
          files: ["$all", "!${base-path}/containers/**", "!${base-path}/cmd/**", "!${base-path}/internal/imagetest/**"]
          deny:
            - pkg: github.com/testcontainers
              desc: a library user compiles no testcontainers
            - pkg: github.com/seatrial/seatrial/containers
              desc: a library user compiles no testcontainers
        harness:
          list-mode: lax
          files: ["${base-path}/harness/**", "${base-path}/internal/harness/**", "!$test"]
          deny:
            - pkg: github.com/seatrial/seatrial/steps
              desc: steps sit on the harness
        neutral:
          list-mode: lax
          files: ["${base-path}/harness/**", "${base-path}/internal/harness/**", "${base-path}/steps/*.go", "${base-path}/steps/internal/**", "!${base-path}/steps/internal/kit/**", "!$test"]
          allow: [github.com/seatrial/seatrial/steps/internal]
          deny:
            - pkg: github.com/seatrial/seatrial/internal/kits/ours
              desc: this is what our kits share, and it imports the operator
            - pkg: github.com/seatrial/seatrial/operator
              desc: only a kit names a controller family
            - pkg: github.com/seatrial/seatrial/fakecloud/
              desc: only a kit names a vendor; the core of the fake cloud is fine
            - pkg: github.com/seatrial/seatrial/steps/
              desc: only commands and suites import the kits
            - pkg: github.com/seatrial/seatrial/internal/kits
              desc: only commands and suites import the kits
            - pkg: github.com/seatrial/seatrial/features
              desc: only commands import the built-in suite
            - pkg: github.com/stackitcloud
              desc: a library user compiles no vendor SDK
            - pkg: github.com/linode
              desc: a library user compiles no vendor SDK
