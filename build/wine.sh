#!/usr/bin/env bash
# Builds or checks the Windows app on Linux. docs/packaging.md says what it needs.
#
#   build/wine.sh app        build dist/Crapette-*-windows-*-setup.exe
#   build/wine.sh smoke      run the release's checks on it, in Windows' Python
#   build/wine.sh test       play it with the mouse and keys
#   build/wine.sh measure    time its launch
set -euo pipefail
cd "$(dirname "$0")/.."

work=${CRAPETTE_WINE:-${XDG_CACHE_HOME:-$HOME/.cache}/crapette-wine}
python=$work/python
# The overrides stop Wine from offering to download Mono and Gecko.
export WINEPREFIX=$work/prefix WINEDLLOVERRIDES="mscoree,mshtml=" WINEDEBUG=-all LC_ALL=C.UTF-8

windows_python() {
  if [[ ! -e $python/python.exe ]]; then
    micromamba create -y -q -p "$python" --platform win-64 -f build/environment.yml
  fi
  if [[ ! -e $work/tools/bin/uv ]]; then
    python3 -m venv "$work/tools"
    "$work/tools/bin/pip" install --quiet uv
  fi
  # Unlike pip, uv can judge a requirement's markers for another system. numpy is left out,
  # as pygame would import it, and it needs a function that Wine 10 lacks.
  "$work/tools/bin/uv" pip install --quiet --no-python-downloads --target "$python/Lib/site-packages" \
    --python-platform windows --python-version 3.14 --only-binary=:all: \
    -r pyproject.toml --extra app --extra test --excludes <(echo numpy)
  # Pipes for streams, as Windows' Python may refuse others under Wine. The screen has to
  # outlast Wine's server.
  WINEPATH="Z:$python;Z:$python/Library/bin" PYTHONPATH="Z:$PWD" xvfb-run -a \
    bash -c 'trap "wineserver -w" EXIT; wine "$@"' bash "$python/python.exe" "$@" \
    </dev/null 2>&1 | cat
}

if [[ ! -d $WINEPREFIX ]]; then
  # Wine could not start Python in a prefix that it had to make first.
  mkdir -p "$work"
  xvfb-run -a bash -c 'wine wineboot --init && wineserver -w'
fi

setup=$(echo dist/Crapette-*-windows-*-setup.exe)
case ${1:-} in
  app)
    windows_python build/app.py --freeze-only
    python3 build/start.py app --pack-only windows
    ;;
  smoke) CRAPETTE_APP=$setup windows_python -m pytest tests/app/test_smoke.py "${@:2}" ;;
  # One at a time: Wine gives keys to one window only, even across screens.
  test) CRAPETTE_APP=$setup python3 build/start.py test -n 0 tests/app "${@:2}" ;;
  measure) python3 build/start.py measure "$setup" ;;
  *)
    sed -n '2,7s/^# \?//p' build/wine.sh >&2
    exit 2
    ;;
esac
