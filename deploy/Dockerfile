# Every service and command in one image. From the repository's root:
#
#   docker build --file deploy/Dockerfile --tag laurel:0.2.0 .

FROM node:24.16.0-bookworm-slim AS build
WORKDIR /build
COPY . .
RUN node scripts/setup.js

# The bundle needs no node_modules. It has no embedded ClickHouse, so analytics takes a server.
FROM node:24.16.0-alpine
WORKDIR /opt/laurel
COPY --from=build /build/package.json /build/LICENSE ./
COPY --from=build /build/dist dist
RUN chmod +x dist/laurel.js && ln -s /opt/laurel/dist/laurel.js /usr/local/bin/laurel

ENV NODE_ENV=production LAUREL_HOST=0.0.0.0 LAUREL_PORT=8080
# The image's `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080
ENTRYPOINT ["laurel"]
CMD ["--help"]
