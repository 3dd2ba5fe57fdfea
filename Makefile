# Each target does all its own set-up, in .venv and build/. CONTRIBUTING.md lists the targets.
# A step leaves its stamp file only once it has finished, so an interrupted one is done again.
# Paths are relative, so that the checkout's own may hold spaces.

PYTHON ?= python3
PY := .venv/bin/python
PIP := $(PY) -m pip --quiet --disable-pip-version-check
INSTALL := install --constraint constraints.txt
OWN_CACHE := XDG_CACHE_HOME="$$PWD/build/cache"
PLUGIN := examples/connect_four
OTHER_BROWSERS := firefox-esr webkit2gtk-driver xvfb
CHECKED := build/checked
CHECKED_INSTALL := $(PIP) --python $(CHECKED)/venv install --no-build-isolation --no-deps --force-reinstall
HEADERS := $(shell find src -name '*.pxd')
# With the folders, so that a file that is deleted or renamed counts as a change.
SHIPPED := $(shell find src/tablier $(PLUGIN)/src/tablier_connect_four \
	-name __pycache__ -prune -o ! -name '*.so' ! -name '* *' -print)
# These take long on the checked build, and reach no compiled code that its other tests do not.
SLOW_IF_CHECKED := tests/server/test_faults.py tests/server/test_hosting.py tests/app/test_random_walk.py \
	tests/coach tests/lab/playtest
# These test what lies above the engine, so `make test` runs them on the checked build alone.
ABOVE_ENGINE := tests/adapters tests/checking tests/cli tests/filegames tests/records tests/test_examples.py \
	tests/test_fuzzing.py tests/test_translations.py $(filter-out $(SLOW_IF_CHECKED), \
	$(wildcard tests/app/test_*.py tests/server/test_*.py tests/lab/test_*.py))
# `make test` leaves these browser tests to `make test-thorough`, to stay within fifteen minutes.
LATER := $(addprefix tests/browser/test_,curtain.py file_games.py presses.py returning.py truthfulness.py)
# The server's browser tests that `make test-site` repeats. Each starts Python afresh, which is slow.
ON_SITE := $(addprefix tests/browser/test_,playing.py learning.py looking_back.py transfers.py messages.py \
	coaching.py::test_a_review_is_finished_and_stepped_through)
# An editable install holds the checkout's path, and is made again after a move.
HERE := $(firstword $(shell pwd -P | cksum))
BUILT := .venv/built-$(firstword $(shell echo $(sort $(HEADERS)) | cksum))

# Prints what pyproject.toml requires for the uses named: build, run, or an extra.
REQUIREMENTS := $(PY) -c 'import sys, tomllib; \
	file = tomllib.load(open("pyproject.toml", "rb")); project = file["project"]; \
	uses = dict(project["optional-dependencies"], run=project["dependencies"], \
		build=file["build-system"]["requires"]); \
	print(*(line for use in sys.argv[1:] for line in uses[use]), sep="\n")'

.PHONY: play site test test-site test-thorough lint lint-web lint-workflows browser other-browsers test-normal test-checked bench build dev catalogues constraints clean
.NOTPARALLEL:

play: build
	@$(PY) -m tablier

# SITE_OPTIONS may add --game FILE.py, or --url with the address that it will have.
site: build .venv/needs-site
	@$(OWN_CACHE) $(PY) -m tablier site build/site $(SITE_OPTIONS)

test: LEFT_OUT := $(ABOVE_ENGINE) $(LATER)
test: lint lint-web test-normal test-checked

lint: dev
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	$(PY) -m mypy $(PLUGIN)/setup.py
	$(PY) .venv/bin/lint-imports --no-logo

lint-web: node_modules/installed
	.venv/bin/node node_modules/typescript/bin/tsc
	.venv/bin/node node_modules/typescript/bin/tsc --project tsconfig.workers.json

# A Chromium on PATH, else Debian's when root, else Playwright's own.
browser: node_modules/installed
	@command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null \
		|| command -v chromium-browser >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get -qq update \
			&& DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends \
				chromium-headless-shell fonts-dejavu-core && chromium-headless-shell --version; } \
		|| $(PY) -m playwright install --only-shell chromium

test-thorough: dev browser
	$(PY) -m pytest -n auto --dist worksteal -m thorough
	$(PY) -m pytest -n auto --dist worksteal $(LATER)

test-site: site dev browser other-browsers $(CHECKED)/installed
	$(OWN_CACHE) $(PY) -m pytest -n auto --dist worksteal --site build/site tests/site
	$(PY) -m pytest -n auto --dist worksteal --site build/site $(ON_SITE)

other-browsers:
	@{ command -v firefox-esr || command -v firefox; } >/dev/null && command -v WebKitWebDriver >/dev/null \
		&& command -v Xvfb >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get -qq update && DEBIAN_FRONTEND=noninteractive \
			apt-get -qq install --no-install-recommends $(OTHER_BROWSERS) >/dev/null; } \
		|| { echo "The site's tests need these packages of Debian's: $(OTHER_BROWSERS)"; exit 1; }

# An actionlint on PATH, else conda-forge's.
lint-workflows:
	@command -v actionlint >/dev/null || [ -x build/actionlint/bin/actionlint ] \
		|| micromamba create --quiet --yes --prefix "$$PWD/build/actionlint" --channel conda-forge actionlint \
		|| { echo "Checking the workflows needs actionlint, or micromamba to fetch it."; exit 1; }
	PATH="$$PATH:build/actionlint/bin" actionlint .github/workflows/*.yml

test-normal: dev browser
	$(PY) -m pytest -n auto --dist worksteal $(LEFT_OUT:%=--ignore=%)

# Of the browser tests, this runs only tests/browser/installed, which needs the plug-in.
test-checked: $(CHECKED)/installed browser
	cd $(CHECKED) && venv/bin/python -m pytest -n auto --dist worksteal -c ../../pyproject.toml \
		-o norecursedirs=site --ignore-glob='../../tests/browser/test_*' \
		$(SLOW_IF_CHECKED:%=--ignore=../../%) ../../tests ../../$(PLUGIN)/tests

# The plug-in goes in a folder of its own, so that .venv keeps Tablier's games alone.
bench: build .venv/needs-bench
	@rm -rf build/bench
	@$(PIP) install --no-build-isolation --target build/bench ./$(PLUGIN)
	@PYTHONPATH=build/bench $(PY) benchmarks/speed.py
	@PYTHONPATH=build/bench $(PY) benchmarks/batch.py

# Where Python is told to write no bytecode, as in many containers, every start would compile it.
build: $(BUILT)
	@$(PY) -m compileall -q src

dev: build .venv/needs-dev

catalogues: build
	@$(PY) -m tablier.translating

# Run it with the oldest Python that Tablier supports: newer ones may pick versions that drop it.
constraints: .venv/made
	$(PYTHON) -m venv --clear build/newest
	@$(REQUIREMENTS) build run dev site bench > build/newest/wanted.txt
	build/newest/bin/python -m pip --quiet install --upgrade -r build/newest/wanted.txt
	head -n 1 constraints.txt > build/newest/pins.txt
	build/newest/bin/python -m pip list --format freeze >> build/newest/pins.txt
	mv build/newest/pins.txt constraints.txt

clean:
	rm -rf .venv build dist node_modules src/*.egg-info $(PLUGIN)/build $(PLUGIN)/src/*.egg-info
	find src -name '*.so' -delete

.venv/made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tablier needs Python 3.11 or later: try make PYTHON=python3.11")'
	@$(PYTHON) -c 'import runpy; runpy.run_path("src/tablier/compiling.py")["require_compiler"]()'
	@echo "Making a Python environment in .venv."
	@$(PIP) install --no-index pip >/dev/null 2>&1 || $(PYTHON) -m venv --clear .venv
	@touch $@

.venv/needs-build .venv/needs-dev .venv/needs-site .venv/needs-bench: .venv/needs-%: .venv/made pyproject.toml constraints.txt
	@echo "Installing the $* tools."
	@$(REQUIREMENTS) $* > $@.txt
	@$(PIP) $(INSTALL) -r $@.txt
	@touch $@

# Node comes from a wheel. Both packages are pinned and need no other, so there is no lock file.
node_modules/installed: package.json | .venv/needs-dev
	@echo "Installing tsc and axe."
	@.venv/bin/npm install --loglevel error --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

.venv/installed-$(HERE): .venv/needs-build
	@echo "Compiling the engine. The first time takes a minute or two."
	@rm -f .venv/installed-*
	@$(PIP) $(INSTALL) --no-build-isolation --editable .
	@touch $@

$(BUILT): .venv/installed-$(HERE) setup.py src/tablier/compiling.py $(HEADERS) $(wildcard $(HEADERS:.pxd=.py))
	@rm -f .venv/built-*
	@$(PY) setup.py --quiet build_ext --inplace
	@touch $@

# A second environment holds what users get, a wheel from the sdist and the plug-in built against
# it, both compiled with checks. It borrows every other package from .venv.
$(CHECKED)/made: .venv/needs-dev
	$(PY) -m venv --clear --without-pip $(CHECKED)/venv
	cd $(CHECKED)/venv && for folder in lib/python*/site-packages; do \
		echo ../../../../../../.venv/$$folder > $$folder/borrowed.pth; done
	@touch $@

# The sdist keeps its files' dates, so the C and the compiled modules of earlier builds still serve.
$(CHECKED)/installed: $(CHECKED)/made $(BUILT) $(SHIPPED) MANIFEST.in $(PLUGIN)/setup.py $(PLUGIN)/pyproject.toml
	rm -rf $(CHECKED)/sdist $(CHECKED)/kept/c && mkdir -p $(CHECKED)/kept build/c
	$(PY) -m build --quiet --sdist --no-isolation --outdir $(CHECKED)/sdist
	cd $(CHECKED)/sdist && tar -xzf *.tar.gz --strip-components 1 && ln -s ../kept build
	find $(CHECKED)/kept ! -type d ! -name '*.so' -delete && ln -s ../../c $(CHECKED)/kept/c
	TABLIER_CHECKED=1 $(CHECKED_INSTALL) ./$(CHECKED)/sdist
	TABLIER_CHECKED=1 $(CHECKED_INSTALL) ./$(CHECKED)/sdist/$(PLUGIN)
	@touch $@
