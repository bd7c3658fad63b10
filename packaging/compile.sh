# shellcheck shell=bash
# Sourced by scripts/package: makes a target's static library, from which its shared one is linked.

# The folder of the crate that is built, and the name of its library.
crate=.
library=surefoot

# compile_release TARGET OUTPUT
compile_release() {
  local target=$1 sysroot flags cargo=(cargo rustc)
  sysroot=$(rustc --print sysroot)
  # Panic messages hold the paths of their sources. The last prefix that matches wins.
  flags=(
    "--remap-path-prefix=$PWD=surefoot"
    "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
    "--remap-path-prefix=$sysroot=rust"
    "--remap-path-prefix=${cache:?}=target"
  )
  [[ -d $sysroot/lib/rustlib/$target ]] || cargo=(env RUSTC_BOOTSTRAP=1 cargo rustc "-Zbuild-std=std,panic_unwind")
  # Where our crate is a dependency, Cargo also links its shared library. Nothing uses that, and cc cannot link it.
  [[ $target != *-apple-darwin ]] || flags+=(-Clinker=true)
  if [[ $target == wasm32-* ]]; then
    # The Emscripten of Unity 2022.3 knows neither later WebAssembly nor the exceptions that Rust unwinds with.
    flags+=(-Cpanic=abort -Ctarget-cpu=mvp)
    cargo=(env RUSTC_BOOTSTRAP=1 cargo rustc "-Zbuild-std=std,panic_abort")
  fi
  # Whole-program optimisation also drops all of the standard library that is not used.
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") CARGO_PROFILE_RELEASE_LTO=fat \
    "${cargo[@]}" --manifest-path "$crate/Cargo.toml" \
    --locked --release --lib --crate-type staticlib --target "$target" --target-dir "$cache"
  if [[ $target == wasm32-* ]]; then
    # LLVM cannot rename the symbols of WebAssembly.
    install -D --mode=644 "$cache/$target/release/lib$library.a" "$2"
  else
    seal "$cache/$target/release/lib$library.a" "$2"
  fi
}

# compile_debug OUTPUT: takes the build that the tests have already made.
compile_debug() {
  scripts/install g++ librecast-dev
  cargo build --locked --quiet --workspace
  seal "${CARGO_TARGET_DIR:-target}/debug/libsurefoot.a" "$1"
}

# seal INPUT OUTPUT
# Each Rust static library has its own copy of Rust's runtime, under the same names, so two of them
# clash in one program. This moves all such names under our prefix. Unlike hiding them, that works
# in every object format.
seal() {
  local nm names=${work:?}/names.txt
  # The system's nm reads only this machine's objects, and Rust from rustup has no other.
  nm=$(rust_tools)/llvm-nm
  [[ -x $nm ]] || nm="nm"
  mkdir -p "$(dirname "$2")"
  # Embedded bitcode has the old names, and upsets linkers that have another version of LLVM.
  rust_objcopy --strip-debug --remove-section={.llvmbc,.llvmcmd,"__LLVM,__bitcode","__LLVM,__cmdline"} "$1" "$2"
  # Members named after a DLL are Windows imports, and must keep their names. Apple's begin with "_".
  "$nm" --extern-only --defined-only --portability --print-file-name --quiet "$2" |
    sed -n '/\.dll[^]]*\]: /!s/.*\]: \([^ ]*\) .*/\1/p' |
    sed -En '/^_?surefoot_/!s/^(_?).*/& \1surefoot_private_&/p' | sort -u >"$names"
  rust_objcopy --redefine-syms="$names" "$2"
}

# The folder of the LLVM programs that come with Rust.
rust_tools() {
  echo "$(rustc --print target-libdir)/../bin"
}

# It does not find Rust's LLVM by itself.
rust_objcopy() {
  LD_LIBRARY_PATH=$(rustc --print sysroot)/lib "$(rust_tools)/rust-objcopy" "$@"
}
