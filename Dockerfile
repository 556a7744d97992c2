FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/ledgerhand \
    && /opt/ledgerhand/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home --home-dir /data ledgerhand
COPY --from=build /opt/ledgerhand /opt/ledgerhand
ENV PATH=/opt/ledgerhand/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    LEDGERHAND_DATA=/data \
    LEDGERHAND_HOST=0.0.0.0
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["ledgerhand", "serve"]
