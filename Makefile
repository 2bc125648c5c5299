PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
TORCH_CPU_INDEX ?= https://download.pytorch.org/whl/cpu
TORCH := $(shell grep -o 'torch[<>=][^"]*' pyproject.toml)

# Without bytecode the first start takes seconds longer, and so does every start where Python may not write it.
INSTALL := $(BIN)/uv pip install --python .venv --compile-bytecode

# The alarm also ends a name lookup that hangs, which a socket timeout would not.
ANSWERS := import signal, sys, urllib.request; signal.alarm(4); urllib.request.urlopen(sys.argv[1])

.PHONY: run test test-inception lint

run: $(INSTALLED)
	$(BIN)/finnotate serve $(ARGS)

# Most tests wait for one process, so two run side by side; torch's threads must then not spin.
test: $(INSTALLED)
	OMP_WAIT_POLICY=PASSIVE $(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

test-inception: $(INSTALLED)
	$(BIN)/pytest -m inception tests/inception $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# uv does not read pip's settings, so a package mirror named there is handed on.
$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("finnotate needs Python 3.11 or later; name one with make PYTHON=python3.12." if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	@set -e; \
	mirror=$${PIP_INDEX_URL:-$$($(BIN)/pip config get global.index-url 2>/dev/null || true)}; \
	if [ -n "$$mirror" ]; then export UV_INDEX_URL="$${UV_INDEX_URL:-$$mirror}"; fi; \
	if nvidia-smi -L >/dev/null 2>&1; then \
		echo "Found a GPU: taking the default build of torch."; \
	elif ($(BIN)/python -c '$(ANSWERS)' $(TORCH_CPU_INDEX)/torch/; exit $$?) 2>/dev/null; then \
		$(INSTALL) --index-url $(TORCH_CPU_INDEX) --no-deps '$(TORCH)'; \
	else \
		echo "PyTorch's CPU index does not answer: taking the default build of torch."; \
	fi; \
	$(INSTALL) --editable '.[dev]'
	touch $@
