# shellcheck shell=bash
# Sourced by scripts/test-release: builds and runs programs against what was installed.

obstructed=$'obstructed: yes\nclosest reachable point: (10.0, 0.0)'
web_flags=(-std=c99 -O1 -ffp-contract=off -Iinclude)
warnings=(-Wall -Wextra -Wshadow -Wconversion -pedantic -Werror)

# block PAGE HEADING LANGUAGE [NUMBER]: prints a fenced block from under that heading.
block() {
  awk -v heading="$2" -v opening="\`\`\`$3" -v number="${4:-1}" '
    /^```/ { fenced = !fenced; wanted = fenced && here && $0 == opening && ++count == number; next }
    !fenced && /^#/ { here = $0 == heading }
    wanted { print; found = 1 }
    END { exit !found }' "${repository:?}/$1" || fail "$1 has no $3 block under \"$2\""
}

# guide HEADING LANGUAGE [NUMBER]
guide() {
  block docs/c-start.md "## $1" "${@:2}"
}

# follow HEADING [NUMBER]: runs the guide's commands here. They end by running its first program.
follow() {
  local commands output
  commands=$(guide "$1" sh "${2:-1}")
  guide "A first program" c >first.c
  output=$(bash -e -c "$commands")
  same "what the guide's \"$1\" prints" "$(guide "A first program" text)" "$(tail -1 <<<"$output")"
}

# build_consumer FOLDER [CMAKE_OPTION...]
build_consumer() {
  mkdir -p "$1"
  cp "$repository"/packaging/checks/consumer/* "$repository/bindings/cpp/test.cpp" "$1"
  guide "C++" cpp >"$1/first.cpp"
  cmake -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="${sdk:?}" -DVERSION="${version:?}" "${@:2}" >/dev/null
  cmake --build "$1/build" --parallel 2 >/dev/null
}

# run_consumer FOLDER [RUNNER]
run_consumer() {
  local suffix=${2:+.exe} program
  for program in shared static; do prints "$obstructed" "${@:2}" "$1/build/$program$suffix"; done
  prints "$(guide "C++" text)" "${@:2}" "$1/build/first$suffix"
  prints "" "${@:2}" "$1/build/wrapper$suffix"
}

check_sdk_programs() (
  scripts/install gcc g++ make cmake libbox2d-dev
  cd "$(mktemp -d -p "${work:?}")" || exit
  guide CMake cmake >CMakeLists.txt
  SDK=$sdk CFLAGS="-std=c99 ${warnings[*]}" follow CMake

  build_consumer consumer
  run_consumer consumer
  [[ $(ldd consumer/build/static) != *surefoot* ]] || fail "surefoot::static needs the shared library"
  c++ -std=c++17 "${warnings[@]}" -I"$sdk/include" "$sdk/examples/box2d_enemy.cpp" -lbox2d \
    -L"$sdk/lib/linux-x64" -lsurefoot -o box2d_enemy
  LD_LIBRARY_PATH=$sdk/lib/linux-x64 ./box2d_enemy

  refused "requested version" -DVERSION=$((${version%%.*} + 1))
  refused "no library for linux-riscv64" -DVERSION="$version" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=riscv64
  check_neighbour
)

# refused REASON CMAKE_OPTION...
refused() {
  local said
  ! said=$(cmake -S consumer -B "$(mktemp -d -p .)" -DCMAKE_PREFIX_PATH="$sdk" "${@:2}" 2>&1) || fail "CMake accepted ${*:2}"
  [[ $(tr -s ' \n' ' ' <<<"$said") == *"$1"* ]] || fail "CMake refused ${*:2}, but said: $said"
}

# With all of both archives in one program, any name that they share is a clash.
check_neighbour() {
  local source=$repository/packaging/checks/neighbour
  rustc --edition 2024 --crate-type staticlib -Clto -Dwarnings "$source.rs" -o neighbour.a
  cc "${warnings[@]}" "$source.c" -Wl,--whole-archive "$sdk/lib/linux-x64/libsurefoot.a" neighbour.a \
    -Wl,--no-whole-archive,--gc-sections -I"$sdk/include" -lm -o neighbours
  ./neighbours || fail "two Rust libraries did not work in one program"
  # No call makes Surefoot panic, so the neighbour shows that a panic is still caught after a seal.
  seal neighbour.a sealed.a
  cc "$source.c" -Dneighbour_catches=surefoot_private_neighbour_catches sealed.a -I"$sdk/include" \
    -L"$sdk/lib/linux-x64" -lsurefoot -lm -o sealed
  LD_LIBRARY_PATH=$sdk/lib/linux-x64 ./sealed || fail "a sealed library did not catch its panic"
}

# check_cargo_c SOURCE
check_cargo_c() {
  export PREFIX=$work/prefix
  local commands
  commands=$(guide cargo-c sh)
  (cd "$1" && PATH=$PATH:${tools:?}/cargo-c/bin env -u CARGO_TARGET_DIR bash -e -c "$commands")
  same "the installed headers" "surefoot.h surefoot.hpp" "$(cd "$PREFIX/include" && echo *)"
  cmp "$1/include/surefoot.h" "$PREFIX/include/surefoot.h"
  nm -gj --dynamic --defined-only "$PREFIX/lib/libsurefoot.so" | check_exports "$PREFIX/lib/libsurefoot.so"

  cd "$(mktemp -d -p "$work")" || exit
  follow pkg-config 1
  [[ $(ldd first) == *"libsurefoot.so.${version%%.*} "* ]] || fail "the shared link lacks the versioned soname"
  follow pkg-config 2
  [[ $(ldd first) != *surefoot* ]] || fail "the static link needs the shared library"

  export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig
  prints "$version" pkg-config --modversion surefoot
  local flags
  read -ra flags <<<"$(pkg-config --cflags --libs surefoot)"
  c++ -std=c++17 "${warnings[@]}" "$1/examples/box2d_enemy.cpp" "${flags[@]}" -lbox2d -o box2d_enemy
  LD_LIBRARY_PATH=$PREFIX/lib ./box2d_enemy
}

check_under_wine() {
  scripts/install gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine64 wine make cmake
  need_dotnet
  install_tool dotnet-windows dotnet-runtime=8.0.29 dotnet/dotnet.exe --platform win-64 --no-deps
  local folder=$work/windows compiler=x86_64-w64-mingw32-gcc
  mkdir -p "$folder"/{c,csharp}
  cd "$folder" || exit
  export WINEPREFIX=$folder/prefix WINEDEBUG=-all
  trap 'wineserver --wait' EXIT

  cp "${unity:?}/Plugins/Windows/x86_64/surefoot.dll" c
  $compiler -std=c99 "${warnings[@]}" -I"$sdk/include" "$sdk/examples/obstruction.c" c/surefoot.dll -o c/obstruction.exe
  prints "$obstructed" wine c/obstruction.exe

  cp "$repository"/{examples/Obstruction.cs,packaging/checks/Obstruction.csproj,bindings/csharp/DotNet~/NuGet.config} csharp
  dotnet build csharp --disable-build-servers --verbosity quiet --output csharp/out -p:Package="$unity"
  cp c/surefoot.dll csharp/out
  prints "$obstructed" env -u DOTNET_ROOT wine "$tools/dotnet-windows/dotnet/dotnet.exe" csharp/out/Obstruction.dll

  build_consumer consumer -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_EXE_LINKER_FLAGS=-static \
    -DCMAKE_C_COMPILER=$compiler -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++
  run_consumer consumer wine
}

# check_on_the_web LIBRARY: with the Emscriptens that can be had which are nearest to Unity's 3.1.8, 3.1.38 and 4.0.19.
check_on_the_web() {
  scripts/install gcc emscripten nodejs
  cargo build --locked --quiet --lib
  cc "${web_flags[@]}" tests/c_abi/replay.c "${CARGO_TARGET_DIR:-target}/debug/libsurefoot.a" -lm -o "$work/replay"
  "$work/replay" >"$work/replay.txt"
  # That version takes Node's fetch for a browser's.
  NODE_OPTIONS=--no-experimental-fetch run_under_node "$1"
  local release
  for release in 3.1.58 4.0.9; do
    install_tool "emscripten-$release" "emscripten=$release" bin/emcc
    PATH=$tools/emscripten-$release/bin:$PATH run_under_node "$1"
  done
}

# run_under_node LIBRARY: with the emcc on the PATH, and its default stack.
run_under_node() {
  local source printed
  emcc --version | sed -n 1p
  for source in examples/{obstruction,hint,rollback}.c tests/c_abi/{agents,levels,locomotion,saved,replay}.c; do
    emcc "${web_flags[@]}" "$source" "$1" -s{ALLOW_MEMORY_GROWTH,STACK_OVERFLOW_CHECK=2,EXIT_RUNTIME,NODERAWFS} -o "$work/program.js"
    printed=$(node "$work/program.js") || fail "$source under Node"
  done
  same "the hashes of replay.c under Node" "$(cat "$work/replay.txt")" "$printed"
}

# Runs under the loader and the libraries that the release was linked against.
check_on_old_glibc() {
  local root=$tools/glibc/x86_64-conda-linux-gnu/sysroot lib=$sdk/lib/linux-x64
  cc --sysroot="$root" -B"$root/usr/lib64" -L"$root/usr/lib64" -L"$root/lib64" -I"$sdk/include" \
    "$sdk/examples/obstruction.c" -L"$lib" -lsurefoot -Wl,--allow-shlib-undefined -o "$work/old"
  # This machine's libgcc_s needs a later glibc, and the one beside the cross Rust does not.
  prints "$obstructed" "$root/lib64/ld-linux-x86-64.so.2" --library-path "$root/lib64:$lib:$tools/rust/lib" "$work/old"
}
