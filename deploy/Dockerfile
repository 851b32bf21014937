# Built from the repository's root: docker build -f deploy/Dockerfile .
FROM node:22-bookworm-slim AS node

# Node builds the browser's assets, and later fetches the dev chain's anvil on the first start.
FROM python:3.11-slim-bookworm AS base
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm

FROM base AS build
COPY . /source
RUN python -m venv /opt/bardo \
    && /opt/bardo/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source

FROM base
COPY --from=build /opt/bardo /opt/bardo
RUN useradd --create-home bardo && install -d -o bardo -g bardo -m 700 /var/lib/bardo
USER bardo
ENV PATH=/opt/bardo/bin:$PATH BARDO_HOME=/var/lib/bardo
RUN bardo encoder || echo "Golems will not follow words until \`bardo encoder\` succeeds."
VOLUME /var/lib/bardo
EXPOSE 8000
ENTRYPOINT ["bardo"]
CMD ["up", "--host", "0.0.0.0"]
