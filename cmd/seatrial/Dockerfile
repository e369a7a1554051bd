# The fake cloud alone. "make images" puts the program in the build's context.
FROM scratch
COPY seatrial /
USER 65532:65532
# envtest wants a folder as soon as the program starts, and this one is there to write to in any container.
ENV TMPDIR=/dev/shm
ENTRYPOINT ["/seatrial", "cloud"]
# Within a container, loopback cannot be reached through a published port.
CMD ["--listen=0.0.0.0:8080"]
