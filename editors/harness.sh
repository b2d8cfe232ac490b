# shellcheck shell=bash
# What the scripts that build the extensions and drive real editors share. They run on Linux on x86-64.

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$repository/target/editors

# from_conda NAME PACKAGE...: installs into $tools/NAME, unless that holds these very packages.
from_conda() {
  local prefix=$tools/$1 pin="$tools ${*:2}"
  [ "$(cat "$prefix/.pin" 2>/dev/null)" != "$pin" ] || return 0
  rm -rf "$prefix"
  MAMBA_ROOT_PREFIX=$tools/.mamba \
    micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "${@:2}" >/dev/null
  rm -rf "$tools/.mamba"
  echo "$pin" >"$prefix/.pin"
}

# from_debian PACKAGE...: only root installs them. Anyone else is told what is missing, and may have it from elsewhere.
from_debian() {
  local package missing=()
  for package in "$@"; do
    [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$EUID" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  else
    echo "note: this needs what Debian calls ${missing[*]}" >&2
  fi
}

# Makes $scratch, which goes when the script ends: bin/callweave, a copy of the sample, and an empty home.
make_scratch() {
  local binary=${CALLWEAVE:-}
  if [ -z "$binary" ]; then
    cargo build --quiet --locked --manifest-path "$repository/Cargo.toml"
    binary=${CARGO_TARGET_DIR:-$repository/target}/debug/callweave
  fi
  scratch=$(realpath "$(mktemp -d)")
  trap 'rm -rf "$scratch"' EXIT
  mkdir "$scratch/bin" "$scratch/home"
  ln -s "$(realpath -e "$binary")" "$scratch/bin/callweave"
  cp -R "$repository/editors/sample" "$scratch/sample"
}

# isolated [VARIABLE=VALUE...] COMMAND...: runs it in the scratch home, with none of the user's settings.
# Where the kernel allows it, there is no network but loopback.
isolated() {
  local offline=(unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' -)
  if ! "${offline[@]}" true 2>/dev/null; then
    echo "note: cannot turn the network off for the editor" >&2
    offline=()
  fi
  "${offline[@]}" env -i HOME="$scratch/home" PATH="$PATH" LANG=C.UTF-8 CALLWEAVE_SERVERS="$repository/.servers" "$@"
}
