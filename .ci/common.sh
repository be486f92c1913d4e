# Sourced by each job. Jobs that .ci/run starts share its folder, and so its wheel and its Linux figures.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
unset PYTHONDONTWRITEBYTECODE # or each process would compile again whatever pip has not

if [[ -z ${RULESRUN_CI_FOLDER:-} ]]; then
  RULESRUN_CI_FOLDER=$(mktemp -d)
  export RULESRUN_CI_FOLDER
  trap 'rm -rf "$RULESRUN_CI_FOLDER"' EXIT
fi
work=$RULESRUN_CI_FOLDER

# Takes a command, then what apt-get is to install if that is missing.
install_from_debian() {
  if ! command -v "$1" >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${@:2}" >/dev/null
  fi
}

# Takes a folder, then what micromamba is to put into it.
install_from_conda_forge() {
  if ! command -v micromamba >/dev/null; then
    echo "This job gets its Python with micromamba. Put that on PATH." >&2
    exit 1
  fi
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}

# Sets $wheel, and installs it on the machine's own Python, in $work/linux.
install_on_linux() {
  if [[ ! -d $work/linux ]]; then
    python3 -m venv "$work/linux"
    # From a copy, since setuptools would pack whatever an earlier build had left in build/.
    mkdir "$work/source"
    cp -r README.md pyproject.toml games interpreter schemas "$work/source"
    "$work/linux/bin/pip" wheel --quiet --no-deps --wheel-dir "$work" "$work/source"
    "$work/linux/bin/pip" install --quiet "$work"/rulesrun-*.whl
  fi
  wheel=$(echo "$work"/rulesrun-*.whl)
}

# Sets $wheel, and $figures, which every other Python must repeat.
smoke_test_on_linux() {
  install_on_linux
  figures=$work/figures.json
  [[ -f $figures ]] || "$work/linux/bin/python" .ci/smoke.py --write "$figures"
}
