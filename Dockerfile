FROM python:3.11-slim-bookworm

# For a GPU, name one of PyTorch's CUDA builds, such as cu128.
ARG TORCH_BACKEND=cpu

ENV PATH=/opt/finnotate/venv/bin:$PATH \
    VIRTUAL_ENV=/opt/finnotate/venv \
    PYTHONUNBUFFERED=1 \
    FINNOTATE_DATA_DIR=/data \
    FINNOTATE_CACHE_DIR=/opt/finnotate/cache \
    HF_HOME=/opt/finnotate/cache/huggingface \
    HF_HUB_DISABLE_TELEMETRY=1

# /inception is for the settings that Compose hands to INCEpTION; a new volume takes its owner from the image.
RUN useradd --create-home --uid 10001 finnotate \
    && install -d -o finnotate -g finnotate "$FINNOTATE_CACHE_DIR" /inception \
    && install -d -m 700 -o finnotate -g finnotate "$FINNOTATE_DATA_DIR" \
    && python -m venv "$VIRTUAL_ENV" \
    && pip install --no-cache-dir uv

# Dependencies have a layer of their own, which a change to the source leaves alone.
WORKDIR /opt/finnotate/source
COPY pyproject.toml ./
RUN uv pip install --no-cache --compile-bytecode --torch-backend "$TORCH_BACKEND" --requirements pyproject.toml

COPY README.md LICENSE ./
COPY typesystems typesystems
COPY recommenders recommenders
COPY service service
RUN uv pip install --no-cache --compile-bytecode --no-deps .

# The volume is empty until the first start, so that no two installations share a token.
USER finnotate
WORKDIR /home/finnotate
RUN FINNOTATE_DATA_DIR=/tmp/build-data finnotate fetch-models && rm -rf /tmp/build-data

VOLUME /data
EXPOSE 5000
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:5000/health', trust_env=False).raise_for_status()"]
CMD ["finnotate", "serve", "--host", "0.0.0.0"]
