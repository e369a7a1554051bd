CONTROLLER_GEN_VERSION := v0.22.0
GOLANGCI_LINT_VERSION := v2.15.0

VERSION ?= v0.1.0
IMAGE ?= seatrial-manager:$(VERSION)

HOST := $(shell go env GOHOSTOS)-$(shell go env GOHOSTARCH)
PLATFORMS ?= $(sort $(HOST) darwin-arm64)

TOOLS := $(CURDIR)/bin/tools
TAG := dev

.DEFAULT_GOAL := help
.PHONY: help build images image-manager image-cloud setup run test race generate lint bench mutants dist providers clean

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile

build: ## Build seatrial and manager into bin/
	go build -o bin/ ./cmd/...

images: image-manager image-cloud ## Build the images seatrial-manager:dev and seatrial-cloud:dev; needs Docker

# On Linux a static link spares the minutes of compiling everything again without cgo.
link-for-scratch = { [ "$$(go env GOOS CGO_ENABLED | xargs)" = "linux 1" ] && \
	go build -ldflags '-s -w -linkmode external -extldflags -static' -o $(2) $(1) 2>/dev/null; } || \
	CGO_ENABLED=0 GOOS=linux go build -ldflags '-s -w' -o $(2) $(1)

# The manager trusts the certificate authorities that this machine does.
CA_BUNDLE := $(firstword $(wildcard /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt /etc/ssl/cert.pem))

image-manager:
	$(call link-for-scratch,./cmd/manager,bin/images/manager/)
	cat $(or $(CA_BUNDLE),$(error set CA_BUNDLE to a file of trusted certificates)) >bin/images/manager/ca-certificates.crt
	docker build -q -t seatrial-manager:$(TAG) -f cmd/manager/Dockerfile bin/images/manager

image-cloud:
	$(call link-for-scratch,./cmd/seatrial,bin/images/cloud/)
	docker build -q -t seatrial-cloud:$(TAG) -f cmd/seatrial/Dockerfile bin/images/cloud

setup: build ## Fetch or build the control plane, if that has not been done
	@bin/seatrial setup >/dev/null

run: build ## Run the built-in suite; add flags with ARGS='--name pause -v'
	bin/seatrial run --builtin $(ARGS)

# Setting up comes first, or its minutes would count against go test's timeout.
test: setup ## Run all tests; add flags with ARGS='-race'
	go test -timeout 60m $(ARGS) ./...
	go -C examples test $(ARGS) ./...
	go -C fakecloud/model/sdktest test $(ARGS) ./...

# These hand control between goroutines. Any package that imports client-go would add minutes of compiling.
race: ## Run the race detector on the scheduler, the loop and the cloud's front
	go test -race ./internal/scheduler ./internal/loop ./internal/pace ./internal/judge ./internal/runner ./fakecloud

generate: bin/tools/.controller-gen-$(CONTROLLER_GEN_VERSION) ## Write the generated code, CRDs, roles and docs again
	PATH="$(TOOLS):$$PATH" go generate ./...
	PATH="$(TOOLS):$$PATH" go -C examples generate ./...

lint: bin/tools/.golangci-lint-$(GOLANGCI_LINT_VERSION) ## Check all code, tests included
	go vet ./...
	bin/tools/golangci-lint run ./...
	go -C examples vet ./...
	cd examples && ../bin/tools/golangci-lint run ./...
	go -C fakecloud/model/sdktest vet ./...
	cd fakecloud/model/sdktest && "$(TOOLS)/golangci-lint" run ./...

# GOGC is as the command sets it for itself.
bench: setup ## Run the benchmarks, one package at a time
	GOGC=200 go test -p 1 -run '^$$' -bench . -timeout 40m $(ARGS) ./...

mutants: setup ## Put known hazards back and see what catches them; choose with ARGS='-run linode'
	go run ./internal/mutants $(ARGS)

dist: providers $(addprefix archive-,$(PLATFORMS)) ## Write the archives and the clusterctl providers into dist/; set VERSION, IMAGE and PLATFORMS
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) seatrial-$(VERSION)-*.tar.gz >seatrial-$(VERSION).sha256

providers:
	go run ./internal/dist -version '$(VERSION)' -image '$(IMAGE)'

# Only this machine's own platform has a control plane at hand to carry.
archive-%: NAME = seatrial-$(VERSION)-$*
archive-%: build
	rm -rf bin/archives/$(NAME) && mkdir -p bin/archives/$(NAME) dist
	CGO_ENABLED=0 GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) \
		go build -ldflags '-s -w -X main.version=$(VERSION)' -o bin/archives/$(NAME)/ ./cmd/...
	cp -R LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs bin/archives/$(NAME)/
	$(if $(filter $(HOST),$*),$(call carry-control-plane,bin/archives/$(NAME)))
	tar -C bin/archives -czf dist/$(NAME).tar.gz $(NAME)

carry-control-plane = from="$$(KUBEBUILDER_ASSETS= bin/seatrial setup)" && to="$(1)/$$(bin/seatrial setup --print-cache-key)" && \
	mkdir "$$to" && cp "$$from/kube-apiserver" "$$from/etcd" internal/kube/controlplane/NOTICE "$$to"

clean: ## Remove bin/ and dist/; the control plane stays in your cache folder
	rm -rf bin dist

# Each tool has a stamp with its version, so that a new version is installed.
bin/tools/.controller-gen-%:
	GOBIN="$(TOOLS)" go install sigs.k8s.io/controller-tools/cmd/controller-gen@$*
	@rm -f bin/tools/.controller-gen-* && touch $@

bin/tools/.golangci-lint-%:
	GOBIN="$(TOOLS)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
	@rm -f bin/tools/.golangci-lint-* && touch $@
