# shellcheck shell=bash
# Sourced by the scripts. Each `need_*` function installs what is missing, into the user's cache
# folder where it can, so that a second clone reuses it.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/freefall"
WASM=wasm32-unknown-unknown
CONDA_RUST=1.96.0
SPLITTER_VERSION=0.2.4
BINDGEN_VERSION=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
PATH="$TOOLS/wasm-bindgen-$BINDGEN_VERSION/bin:$TOOLS/wasm-split-$SPLITTER_VERSION/bin:$TOOLS/conda/bin:$TOOLS/cargo/bin:$PATH"

has() { command -v "$1" >/dev/null; }

give_up() {
  echo "freefall: $*" >&2
  exit 1
}

conda_install() {
  has micromamba || return 1
  echo "Installing $* from conda-forge into $TOOLS/conda" >&2
  local verb=create
  [ -d "$TOOLS/conda/conda-meta" ] && verb=install
  micromamba "$verb" --quiet --yes --prefix "$TOOLS/conda" --channel conda-forge "$@" >&2
}

apt_install() {
  has apt-get || return 1
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "Installing $* with apt" >&2
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -qq --yes "$@" >/dev/null
}

need_rust() {
  has cargo || conda_install "rust=$CONDA_RUST" || give_up "install Rust 1.95 or later with rustup, or install micromamba"
}

need_node() {
  has node || conda_install nodejs || give_up "install Node.js 20 or later, or install micromamba"
}

need_web_tools() {
  { has rustc && [ -d "$(rustc --print target-libdir --target $WASM)" ]; } ||
    { has rustup && rustup target add $WASM 2>/dev/null; } ||
    conda_install "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST" trunk binaryen ||
    give_up "Rust has no $WASM target. Install rustup and run 'rustup target add $WASM', or install micromamba"
  hash -r
  has trunk || conda_install trunk || cargo install --locked --root "$TOOLS/cargo" trunk
  # Without micromamba, Trunk downloads wasm-opt by itself.
  has wasm-opt || conda_install binaryen || true
  # It must match the crate's version exactly. It installs much sooner when lightly optimised, and
  # without the TLS that only its test runner needs.
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $BINDGEN_VERSION" ] ||
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install wasm-bindgen-cli --version "$BINDGEN_VERSION" \
      --no-default-features --bin wasm-bindgen --root "$TOOLS/wasm-bindgen-$BINDGEN_VERSION"
  hash -r
  need_node_packages
}

# Call it after Trunk, which may have downloaded the wasm-opt that the pieces need too.
need_splitter() {
  [ -x "$TOOLS/wasm-split-$SPLITTER_VERSION/bin/wasm-split-cli" ] ||
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo install --locked wasm_split_cli_support --version "$SPLITTER_VERSION" \
      --features build-binary --root "$TOOLS/wasm-split-$SPLITTER_VERSION"
  local downloaded
  for downloaded in "$TOOLS"/../trunk/wasm-opt-*/bin "$HOME"/Library/Caches/*trunk/wasm-opt-*/bin; do
    has wasm-opt || PATH="$downloaded:$PATH"
  done
  has wasm-opt || give_up "install Binaryen 121 or later, or install micromamba"
}

# Linux needs a Vulkan driver. Mesa's includes lavapipe, which runs without a GPU.
need_gpu_driver() {
  [ "$(uname)" = Linux ] || return 0
  compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null ||
    apt_install libvulkan1 mesa-vulkan-drivers || give_up "install a Vulkan driver, such as Mesa's"
  # Mesa complains on every start without it.
  export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}"
  if [ -e /dev/dri ] || [ -e /dev/nvidiactl ] || [ -n "${VK_ICD_FILENAMES:-}" ]; then return; fi
  # Mesa 26 runs the tests seven times as fast as Debian 12's Mesa 22.
  local driver="$TOOLS/conda/share/vulkan/icd.d/lvp_icd.$(uname -m).json"
  if [ -f "$driver" ] || conda_install 'mesa-lavapipe>=26'; then export VK_ICD_FILENAMES="$driver"; fi
}

need_node_packages() {
  need_node
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

need_browser() {
  need_node_packages
  [ -n "${CHROMIUM:-}" ] || has chromium || apt_install chromium ||
    give_up "install Chromium, or set CHROMIUM to the path of Chrome"
  export CHROMIUM="${CHROMIUM:-$(command -v chromium)}"
}

# The newest Firefox, the last that lacks wgpu's newer limits, and WebKitGTK. Each test fails without its browser.
need_other_browsers() {
  local home package
  for package in firefox=150 firefox; do
    home="$TOOLS/${package/=/-}"
    [ -x "$home/bin/geckodriver" ] || { has micromamba &&
      micromamba create --quiet --yes --prefix "$home" --channel conda-forge "$package" geckodriver >&2; } ||
      echo "freefall: $package is missing; install micromamba" >&2
  done
  export FIREFOX_150="${FIREFOX_150:-$TOOLS/firefox-150}" FIREFOX_NEWEST="${FIREFOX_NEWEST:-$TOOLS/firefox}"
  { has WebKitWebDriver && has xvfb-run; } || apt_install --no-install-recommends webkit2gtk-driver xvfb xauth ||
    echo "freefall: WebKitGTK's driver or Xvfb is missing" >&2
}

need_ffmpeg() {
  has ffprobe || apt_install --no-install-recommends ffmpeg || give_up "install FFmpeg"
}

need_site() {
  [ -f dist/index.html ] || give_up "there is no site in dist/; run scripts/build"
}
