# Sourced by the other scripts: installs what a machine lacks. Debian or Ubuntu on x86-64.
# Toolchains come from conda-forge where micromamba is present, and from rustup elsewhere.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/judge-ci"

step() { printf '\n== %s\n' "$*"; }

packages() {
  [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || return 0
  local root=()
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -q
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"
}

# conda NAME ARGUMENT...: makes an environment once, and prints its folder of programs.
conda() {
  local prefix="$cache/$1"
  shift
  if [ "$(cat "$prefix/.made-from" 2>/dev/null)" != "$*" ]; then
    rm -rf "$prefix"
    micromamba create -qy -p "$prefix" -c conda-forge --override-channels "$@" >&2 || return
    echo "$*" >"$prefix/.made-from"
  fi
  echo "$prefix/bin"
}

# rust VERSION [TARGET...]: prints that toolchain's folder of programs.
rust() {
  local version=$1 parts=() target
  shift
  if command -v micromamba >/dev/null; then
    for target in x86_64-unknown-linux-gnu "$@"; do parts+=("rust-std-$target=$version"); done
    [ $# = 0 ] || parts+=("rust-src=$version")
    conda "rust-$version" --no-deps "rust=$version" "${parts[@]}"
  else
    for target in "$@"; do parts+=(--target "$target" --component "clippy,rust-src"); done
    rustup toolchain install "$version" --profile minimal "${parts[@]}" >&2 || return
    dirname "$(rustup which --toolchain "$version" rustc)"
  fi
}

cross_rust() { rust 1.94.0 wasm32-unknown-unknown aarch64-apple-darwin x86_64-pc-windows-msvc; }

node_24() {
  if command -v micromamba >/dev/null; then
    conda node-24.14.1 nodejs=24.14.1
  elif node --version | grep -q '^v24\.'; then
    dirname "$(command -v node)"
  else
    echo "install Node 24, or micromamba to fetch it" >&2
    return 1
  fi
}
