# shellcheck shell=bash
# Sourced by scripts/test-release: checks what the libraries export, need and give away.

# check_exports LIBRARY: takes its exported names on standard input.
check_exports() {
  same "the exports of $1" "$(cc -E -P "${repository:?}/include/surefoot.h" | grep -o 'surefoot_[a-z0-9_]*' | sort)" "$(sort)"
}

# check_sealed LIBRARY: takes the names that it defines on standard input.
check_sealed() {
  local names
  names=$(cat)
  grep -q surefoot_graph_create <<<"$names" || fail "$1 lacks our functions"
  same "names in $1 that could clash" "" "$(grep -vE '^_?surefoot_|:$|^$' <<<"$names" | head)"
}

check_linux_symbols() {
  local lib=${sdk:?}/lib/linux-x64
  nm -gj --dynamic --defined-only "$lib/libsurefoot.so" | check_exports "$lib/libsurefoot.so"
  nm -gj --defined-only --quiet "$lib/libsurefoot.a" | check_sealed "$lib/libsurefoot.a"
}

check_no_paths() {
  local path
  for path in "$repository/" "$HOME/" "${CARGO_HOME:-$HOME/.cargo}/" "${tools:?}/" "${TMPDIR:-/tmp}/tmp."; do
    ! grep -rlF "$path" "$sdk" "${unity:?}" || fail "those files hold the path $path"
  done
}

check_cross_binaries() (
  need_cross_rust
  # Rust's own LLVM reads every format.
  PATH=$(rust_tools):$PATH
  cd "$sdk/lib" || exit
  check_glibc linux-x64/libsurefoot.so
  check_windows windows-x64
  check_apple
  check_android android-arm64
)

needed_by() {
  llvm-readobj --needed-libs "$1" | sed -n 's/^  //p' | sort -uf | xargs
}

check_glibc() {
  local newest
  newest=$(objdump -T "$1" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
  printf '%s\n' "$newest" GLIBC_2.17 | sort -VC || fail "$1 needs $newest"
}

check_windows() {
  llvm-readobj --coff-exports "$1/surefoot.dll" | sed -n 's/^  Name: //p' | check_exports "$1/surefoot.dll"
  local dll
  for dll in $(needed_by "$1/surefoot.dll"); do
    [[ ${dll,,} =~ ^(api-ms-win-core-.*|kernel32|msvcrt|ntdll|userenv|ws2_32)\.dll$ ]] ||
      fail "surefoot.dll needs $dll, which is not known to come with Windows"
  done
  # The other members are imports from Windows, which may be repeated.
  llvm-nm -gjA --defined-only --quiet "$1/libsurefoot.a" | sed -n 's/.*\.rcgu\.o: //p' | check_sealed "$1/libsurefoot.a"
}

check_apple() {
  local processor dylib=macos/libsurefoot.dylib
  for processor in arm64 x86_64; do
    llvm-nm -gj --defined-only --arch=$processor $dylib | sed 's/^_//' | check_exports "$dylib for $processor"
    llvm-nm -gj --defined-only --quiet --arch=$processor macos/libsurefoot.a | check_sealed macos/libsurefoot.a
  done
  same "the names in $dylib" "/usr/lib/libSystem.B.dylib @rpath/libsurefoot.dylib" \
    "$(LC_ALL=C needed_by $dylib)"
  [[ $(llvm-objdump --macho --private-headers --arch=arm64 $dylib) == *LC_CODE_SIGNATURE* ]] ||
    fail "$dylib is not signed, so Apple's processors would refuse it"
  llvm-nm -gj --defined-only --quiet ios-arm64/libsurefoot.a | check_sealed ios-arm64/libsurefoot.a
}

check_android() {
  local so=$1/libsurefoot.so
  llvm-nm -gj --dynamic --defined-only "$so" | check_exports "$so"
  llvm-nm -gj --defined-only --quiet "$1/libsurefoot.a" | check_sealed "$1/libsurefoot.a"
  same "what $so needs" "libc.so libdl.so" "$(needed_by "$so")"
  same "the alignment of $so" 0x4000 "$(readelf -lW "$so" | awk '$1 == "LOAD" { print $NF }' | sort -u)"
}
