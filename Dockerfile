FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
ENV NODE_ENV=production LAUNCHGATE_CACHE_DIR=/var/cache/launchgate LAUNCHGATE_DATA_DIR=/data
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/capsules capsules
COPY --from=build /app/prompts prompts
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git tini \
  && node bin/launchgate.js setup --tools-only --yes \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data \
  && ln -s /app/bin/launchgate.js /usr/local/bin/launchgate

# A command that is run beside the service, such as `launchgate doctor`, finds the same launchgate.yaml here.
WORKDIR /etc/launchgate

# The image's `node`, by number: Kubernetes cannot tell that a name is not root's.
USER 1000:1000
VOLUME /data
EXPOSE 3000 3001
# tini reaps what MCP servers leave behind.
ENTRYPOINT ["tini", "--", "node", "/app/bin/launchgate.js"]
CMD ["api", "--host", "0.0.0.0"]
