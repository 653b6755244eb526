# shellcheck shell=bash
# Installs the system packages that are missing, on Debian or Ubuntu. The other scripts source this.

missing=()

# want PACKAGE COMMAND...: notes the package if the command fails.
want() {
    local package=$1
    shift
    "$@" >/dev/null 2>&1 || missing+=("$package")
}

has_library() {
    local libraries
    libraries=$(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p) && [[ $libraries == *"$1"* ]]
}

has_vulkan_file() {
    local folder
    for folder in /usr/share /usr/local/share /etc; do
        compgen -G "$folder/vulkan/$1" && return 0
    done
    return 1
}

has_driver() {
    [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || has_vulkan_file 'icd.d/*.json'
}

want_to_draw() {
    want gcc command -v cc
    want libc6-dev test -e /usr/include/stdlib.h
    want libvulkan1 has_library libvulkan.so.1
    want mesa-vulkan-drivers has_driver
}

want_x11() {
    want libxkbcommon-x11-0 has_library libxkbcommon-x11.so.0
    want libx11-xcb1 has_library libX11-xcb.so.1
    want libxcursor1 has_library libXcursor.so.1
    want libxi6 has_library libXi.so.6
}

install_missing() {
    [[ $(uname) == Linux && ${#missing[@]} -gt 0 ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Install your system's equivalents of these packages: ${missing[*]}" >&2
        return 0
    fi
    echo "Installing missing system packages with apt-get: ${missing[*]}" >&2
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [[ $(id -u) == 0 ]] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    missing=()
}

# Mesa complains without this, as it does in containers.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
