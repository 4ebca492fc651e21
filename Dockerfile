FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=dev
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/notify ./cmd/notify \
    && GOOS=$TARGETOS GOARCH=$TARGETARCH scripts/notices >/out/THIRD_PARTY_NOTICES.txt \
    && mkdir /out/data

# It has root certificates and /tmp, and no shell. Time zones are in the binary.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/notify /usr/local/bin/notify
COPY --from=build /out/THIRD_PARTY_NOTICES.txt /usr/share/doc/notify/
# A new volume takes this folder's owner.
COPY --from=build --chown=65532:65532 /out/data /data
ENV NOTIFY_LISTEN=:8080 NOTIFY_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["notify"]
CMD ["serve"]
