FROM python:3.11-slim AS build
COPY pyproject.toml constraints.txt hatch_build.py README.md /source/
COPY bot /source/bot
COPY migrations /source/migrations
RUN python -m venv /opt/canfield \
    && /opt/canfield/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[postgres]'

FROM python:3.11-slim
COPY --from=build /opt/canfield /opt/canfield
RUN useradd --uid 10001 canfield && install -d -o canfield /data
USER 10001
WORKDIR /data
VOLUME /data
ENV PATH=/opt/canfield/bin:$PATH XDG_DATA_HOME=/data
ENTRYPOINT ["canfield"]
CMD ["serve"]
