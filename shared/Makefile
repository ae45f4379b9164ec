# Builds the layer for `sam build`. By hand: make -C shared build-SharedLayer ARTIFACTS_DIR=/some/new/folder

# Bytecode is tied to a Python version, so this must be the one that Lambda runs.
PYTHON313 ?= python3.13
# Without this, pyenv's shim refuses to start a version that is installed but not selected.
export PYENV_VERSION := 3.13

LAYER = $(ARTIFACTS_DIR)/python
# Lambda's python3.13 runs on Amazon Linux 2023, which has glibc 2.34.
PLATFORMS = $(foreach tag,manylinux2014 manylinux_2_17 manylinux_2_28 manylinux_2_34,--platform $(tag)_$(MACHINE))

.PHONY: build-SharedLayer build-SharedLayerArm64

build-SharedLayer: MACHINE = x86_64
build-SharedLayerArm64: MACHINE = aarch64

# SAM's zips date every file 1980, which voids bytecode that is checked by date. olefile2.py is for Python 2, and cannot be compiled.
build-SharedLayer build-SharedLayerArm64:
	$(if $(ARTIFACTS_DIR),,$(error Set ARTIFACTS_DIR to the folder that is to hold the layer))
	@"$(PYTHON313)" -c 'import pip, sys; sys.exit(sys.version_info[:2] != (3, 13))' \
		|| { echo "The build needs Python 3.13 with pip, on PATH as python3.13 or named by PYTHON313." >&2; exit 1; }
	"$(PYTHON313)" -m pip install --quiet --requirement requirements.txt --require-hashes --no-deps --no-compile \
		--only-binary :all: $(PLATFORMS) --target "$(LAYER)"
	cp -R workings "$(LAYER)/"
	rm -rf "$(LAYER)/bin" "$(LAYER)/olefile/olefile2.py"
	find "$(LAYER)" -name __pycache__ -prune -exec rm -rf {} +
	"$(PYTHON313)" -m compileall -q -d /opt/python --invalidation-mode unchecked-hash "$(LAYER)"
