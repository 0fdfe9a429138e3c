# Flink's official image with Node. The target `session` has no job, and `application` has one.
#
#   docker build -f deploy/Dockerfile --target session -t millrace-flink .
#   docker build -f deploy/Dockerfile --build-arg JAR=orders.jar -t orders .

ARG FLINK_IMAGE=flink:2.3.0-java17
ARG NODE_IMAGE=node:22-bookworm-slim

FROM ${NODE_IMAGE} AS node

FROM ${FLINK_IMAGE} AS session
COPY --from=node /usr/local/bin/node /usr/local/bin/node
# Fails the build if this Node lacks a library there.
RUN node --version

FROM session AS application
# From `millrace build --target flink`.
ARG JAR=job.jar
COPY --chown=flink:flink ${JAR} /opt/flink/usrlib/job.jar
