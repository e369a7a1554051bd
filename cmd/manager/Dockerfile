# From the repository's root: docker build -f cmd/manager/Dockerfile -t seatrial-manager:dev .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd/manager cmd/manager
COPY operator operator
RUN CGO_ENABLED=0 go build -o /manager ./cmd/manager

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /manager /manager
USER 65532:65532
ENTRYPOINT ["/manager"]
