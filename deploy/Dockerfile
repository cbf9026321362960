# From the repository's root: docker build -f deploy/Dockerfile -t antenne .

FROM rust:1-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends cmake clang libclang-dev libasound2-dev
COPY . /source
# The image may run on another processor than the one that builds it.
RUN RUSTFLAGS= cargo install --locked --path /source --root /usr/local

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates chromium ffmpeg fonts-dejavu-core fonts-liberation fonts-noto-color-emoji libasound2 tini tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home antenne \
    && install -d -o antenne /show /data
COPY --from=build /usr/local/bin/antenne /usr/local/bin/
USER antenne
ENV HF_HOME=/data/models
WORKDIR /show
VOLUME /data
ENTRYPOINT ["tini", "--", "antenne", "--data-dir", "/data/live"]
CMD ["run"]
