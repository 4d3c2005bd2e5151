PYTHON ?= python3
BIN := .venv/bin
SERVING := .venv/.serving
READY := .venv/.installed
NODE_READY := clients/js/node_modules/.package-lock.json
OFFLINE_READY := clients/offline/node_modules/.package-lock.json
PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
QUICK := engine tests/engine tests/narration tests/released/test_calls.py \
	$(addprefix tests/conformance/test_,playthroughs.py secrecy.py) \
	$(addprefix tests/service/test_,access.py contract.py errors.py json_input.py sealing.py starts.py)

.PHONY: run rooms offline quick test bench lint format generate lock

run: $(SERVING)  ## Serve gRPC on 50051 and JSON on 8080. Pass flags in ARGS.
	$(BIN)/ronda serve $(ARGS)

rooms: $(SERVING)  ## Serve the referee and the example rooms backend, on 8090.
	$(BIN)/python -m ronda_rooms --with-referee $(ARGS)

offline: $(SERVING) $(OFFLINE_READY)  ## Build dist/offline, the referee and the table for devices. Needs Node.
	node clients/offline/build/main.mjs $(BIN)/python $(OUT)

bench: $(READY)  ## Needs h2load, Node and two otherwise idle cores.
	$(BIN)/python -m tests.bench $(ARGS)

quick: $(READY)  ## The rules, secrecy, keys, calls and words, without browsers or floods.
	$(BIN)/pytest -q -n 2 --dist loadfile $(QUICK) $(ARGS)

test: $(READY)  ## Everything. It ends by naming what to install for the tests that it skipped.
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: $(READY) $(NODE_READY) $(OFFLINE_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint proto
	$(BIN)/python proto/generate.py --check
	node clients/js/lint.mjs

format: $(READY)
	$(BIN)/ruff check --fix --exit-zero --silent .
	$(BIN)/ruff format .

generate: $(READY) $(NODE_READY)  ## Rewrite all that is derived from the .proto files.
	$(BIN)/python proto/generate.py
	npm --prefix clients/js run generate

lock:  ## Pin what pyproject.toml asks for. Pass ARGS=--upgrade to move the pins.
	$(PIN) pyproject.toml --extra rooms -o requirements.lock $(ARGS)
	$(PIN) pyproject.toml --extra rooms --group dev -c requirements.lock -o requirements-dev.lock $(ARGS)

$(SERVING): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Ronda needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps -r requirements.lock -e .
	@touch $@

$(READY): $(SERVING) requirements-dev.lock
	$(BIN)/pip install --quiet --no-deps -r requirements-dev.lock
	@touch $@

clients/%/node_modules/.package-lock.json: clients/%/package-lock.json
	npm ci --prefix clients/$* --no-audit --no-fund
