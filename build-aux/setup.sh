# shellcheck shell=bash
# Sourced by the scripts that build: the Debian packages that each job needs, and how to get them.
# Debian 12's GCC and Node.js are too old, so GCC 16 and Node.js 26 must be there already.

build_packages=(
    meson ninja-build pkg-config gettext desktop-file-utils libxml2-utils
    libgtk-4-dev libadwaita-1-dev adwaita-icon-theme fonts-cantarell
    libpng-dev libjpeg-dev libwebp-dev libgif-dev libtiff-dev librsvg2-dev librsvg2-common
    libjson-glib-dev libplist-dev
    zlib1g-dev libdeflate-dev libimagequant-dev libastcenc-dev libstb-dev libxxhash-dev
)
test_packages=(
    xvfb xauth xdotool openbox dbus-x11 at-spi2-core locales fonts-dejavu-core fonts-noto-cjk
    python3-gi gir1.2-gtk-4.0 python3-pil python3-numpy
    astcenc etc1tool libegl-dev libgles-dev libgl1-mesa-dri
    appstream chromium strace make
)
lint_packages=(git clang-format-22 clang-tidy-22 libclang-rt-22-dev flake8 shellcheck)
install_check_packages=(git xz-utils man-db)

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "Snugsheet needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    # One unreachable source, of any software, need not stop the installation.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

install_for_running() {
    install_missing "${build_packages[@]}"
}

install_for_testing() {
    install_missing "${build_packages[@]}" "${test_packages[@]}"
}

install_for_linting() {
    install_missing "${build_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}"
}

install_for_checking_installs() {
    install_missing "${build_packages[@]}" "${test_packages[@]}" "${install_check_packages[@]}"
}

is_configured() {
    [[ -f $1/build.ninja ]]
}

# configure DIRECTORY [MESON_OPTION...], from the top of the source tree
configure() {
    if is_configured "$1"; then
        meson setup --reconfigure "$@"
    else
        meson setup "$@"
    fi
}
