# Discord's SDK, which the touch table needs in order to open as an Activity.
FROM node:22-slim AS sdk
WORKDIR /sdk
COPY package.json .npmrc ./
RUN npm install --omit=dev --ignore-scripts --no-audit --no-fund

FROM python:3.11-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
COPY . /source
RUN python -m venv /opt/canfield \
    && /opt/canfield/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[postgres]' \
    && /opt/canfield/bin/python -c 'from bot.search.native import COMPILED; assert COMPILED'

FROM python:3.11-slim
COPY --from=build /opt/canfield /opt/canfield
COPY --from=sdk /sdk/node_modules/@discord/embedded-app-sdk /opt/canfield/node_modules/@discord/embedded-app-sdk
RUN useradd --uid 10001 canfield && install -d -o canfield /data
USER 10001
WORKDIR /data
VOLUME /data
ENV PATH=/opt/canfield/bin:$PATH XDG_DATA_HOME=/data
ENTRYPOINT ["canfield"]
CMD ["serve"]
