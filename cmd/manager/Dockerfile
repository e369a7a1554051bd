# "make images" puts these files in the build's context.
FROM scratch
COPY ca-certificates.crt /etc/ssl/certs/
COPY manager /
USER 65532:65532
ENTRYPOINT ["/manager"]
