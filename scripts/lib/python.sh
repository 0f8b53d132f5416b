# shellcheck shell=bash
# Python checks the scripts, and reads and writes files as other people's tools do.

need_python() {
  local packages=(ruff mypy pytest numpy pandas pillow pynbody astropy h5py matplotlib) home="$TOOLS/python"
  if [ "$(cat "$home/packages" 2>/dev/null)" != "${packages[*]}" ]; then
    python3 -m venv "$home" || { apt_install python3-venv && python3 -m venv "$home"; } ||
      give_up "install Python 3.11 or later, with venv"
    "$home/bin/pip" install --quiet "${packages[@]}"
    echo "${packages[*]}" >"$home/packages"
  fi
  PATH="$home/bin:$PATH"
}
