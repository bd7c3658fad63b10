# shellcheck shell=bash
# Sourced by other scripts: installs .NET, Mono and such tools outside the checkout, once.

tools=${SUREFOOT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/surefoot-tools}

# install_tool FOLDER PACKAGE FILE [PACKAGE or OPTION...]: unless FOLDER already has FILE.
install_tool() {
    [[ -e $tools/$1/$3 ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "This check installs $2 with micromamba, which is not on the PATH." >&2
        echo "It is a single program: get it from your package manager, or as its own manual" >&2
        echo "(the Mamba documentation, \"Micromamba Installation\") says, and run this again." >&2
        exit 1
    fi
    echo "Installing $2 in $tools/$1"
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$tools/$1" "$2" "${@:4}"
}

# This SDK bundles the netstandard2.1 reference pack, so no build needs NuGet.
need_dotnet() {
    install_tool dotnet dotnet-sdk=8.0.408 lib/dotnet/dotnet
    export DOTNET_ROOT=$tools/dotnet/lib/dotnet DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
    export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    PATH=$DOTNET_ROOT:$PATH
}

# Older versions of Mono have no ReadOnlySpan.
need_mono() {
    install_tool mono mono=6.12.0.199 bin/mono
}

# Node, and the packages that lint and test the program's pages.
need_node() {
    install_tool node nodejs=22 bin/node
    PATH=$tools/node/bin:$PATH
    npm ci --prefix cli --no-audit --no-fund --loglevel error
}

# A Rust with the source of its standard library, which -Zbuild-std builds for other targets.
need_cross_rust() {
    install_tool rust rust=1.95.0 bin/cargo rust-src=1.95.0
    PATH=$tools/rust/bin:$PATH
}

# A godot on the PATH is used as it is.
need_godot() {
    command -v godot >/dev/null && return
    [[ -s $tools/godot/version ]] || scripts/install-godot "$tools/godot" >&2
    # Its own folder has the programs of another Debian too.
    mkdir -p "$tools/godot/bin"
    ln -sf ../usr/bin/godot "$tools/godot/bin"
    PATH=$tools/godot/bin:$PATH
}

# gdlint and gdformat.
need_gdtoolkit() {
    if [[ ! -x $tools/gdtoolkit/bin/gdlint ]]; then
        scripts/install python3-venv
        python3 -m venv "$tools/gdtoolkit"
        "$tools/gdtoolkit/bin/pip" install --quiet gdtoolkit==4.5.0
    fi
    PATH=$PATH:$tools/gdtoolkit/bin
}

# compile_addon debug|release: clippy is the compiler, since a check of its own would go through all of gdext again.
compile_addon() {
    RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings \
        cargo build --manifest-path bindings/godot/Cargo.toml --locked --profile "${1/debug/dev}"
}

# build_addon debug|release: puts this machine's library in the Godot project, and has Godot import that project.
build_addon() {
    compile_addon "$1"
    install -D --target-directory=bindings/godot/project/addons/surefoot/bin \
        "${CARGO_TARGET_DIR:-bindings/godot/target}/$1/libsurefoot_godot.so"
    import_project bindings/godot/project
}

# import_project FOLDER: a headless Godot 4.6 crashes as it quits if it has just found an extension, so it is told first.
import_project() {
    need_godot
    mkdir -p "$1/.godot"
    echo res://addons/surefoot/surefoot.gdextension >"$1/.godot/extension_list.cfg"
    godot --headless --path "$1" --import >/dev/null
}

# build_project FOLDER [ARGUMENT...]: with the analyzers on, and warnings as errors.
build_project() {
    dotnet build "bindings/csharp/DotNet~/$1" --configuration Release --disable-build-servers --verbosity quiet "${@:2}"
}

# build_physics FOLDER: the Box2D behind the stand-in for Unity.
build_physics() {
    scripts/install g++ libbox2d-dev
    mkdir -p "$1"
    c++ -std=c++17 -O2 -Wall -Wextra -Wshadow -Werror -shared -fPIC "bindings/csharp/DotNet~/StandIn/Physics/box2d.cpp" \
        -lbox2d -o "$1/libstandin_box2d.so"
}

crate_version() {
    sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml
}
