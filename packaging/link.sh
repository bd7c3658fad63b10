# shellcheck shell=bash
# Sourced by scripts/package: links each shared library from the static one in its FOLDER.
# Each link exports the library's own functions alone, and fails if any symbol is missing.

# exports FORMAT: prints the library's `entry`, if it has one, and otherwise each function of the header.
exports() {
  [[ -z ${entry:-} ]] || { xargs printf "$1" <<<"$entry" && return; }
  sed -En 's/^[A-Za-z0-9_]+ (surefoot_[a-z0-9_]+)\(.*/\1/p' include/surefoot.h | xargs printf "$1"
}

# Prints a file of options for an ELF linker.
elf_options() {
  echo "{ global: $(exports '%s; ') local: *; };" >"${work:?}/exports.map"
  exports '--undefined=%s\n'
  echo "--version-script='$work/exports.map' --no-undefined-version --no-undefined -soname lib${library:?}.so"
  echo "--gc-sections --as-needed --eh-frame-hdr --build-id --strip-all -z relro -z now -z noexecstack"
}

# link_linux FOLDER [OPTION...]
link_linux() {
  elf_options >"$work/options"
  cc -shared "${@:2}" "-Wl,@$work/options" "$1/lib$library.a" -lpthread -ldl -lm -lrt -lutil -o "$1/lib$library.so"
}

# A library needs the glibc that it was linked against, or a later one.
link_old_linux() {
  local sysroot=x86_64-conda-linux-gnu/sysroot
  install_tool glibc sysroot_linux-64=2.17 $sysroot
  sysroot=${tools:?}/glibc/$sysroot
  link_linux "$1" --sysroot="$sysroot" -B"$sysroot/usr/lib64" -L"$sysroot/usr/lib64" -L"$sysroot/lib64"
}

link_windows() {
  { echo "LIBRARY $library.dll" && echo EXPORTS && exports '%s\n'; } >"$work/surefoot.def"
  x86_64-w64-mingw32-gcc -shared -static-libgcc -s "$work/surefoot.def" "$1/lib$library.a" \
    -lntdll -luserenv -lws2_32 -ldbghelp -o "$1/$library.dll" \
    -Wl,--gc-sections,--no-insert-timestamp,--disable-auto-image-base,--out-implib,"$1/lib$library.dll.a"
  # The same imports, in the form that Microsoft's linker takes.
  llvm-dlltool -m i386:x86-64 -d "$work/surefoot.def" -l "$1/$library.lib"
}

# link_macos OUTPUT_FOLDER FOLDER...: each FOLDER is named for its processor.
link_macos() {
  # Zig has a list of what macOS exports, which is all that a linker needs of Apple's SDK.
  local system=lib/zig/libc/darwin/libSystem.tbd folder processor oldest
  install_tool zig zig_impl_linux-64=0.15.2 $system --no-deps
  exports '_%s\n' >"$work/exports.txt"
  for folder in "${@:2}"; do
    processor=$(basename "$folder")
    oldest=$(rustc --print deployment-target --target "${processor/arm64/aarch64}-apple-darwin")
    "$(rust_tools)/rust-lld" -flavor darwin -dylib -arch "$processor" -platform_version macos "${oldest#*=}" 11.0 \
      -install_name "@rpath/lib$library.dylib" -exported_symbols_list "$work/exports.txt" -dead_strip -x \
      -headerpad_max_install_names "$folder/lib$library.a" "$tools/zig/$system" -o "$folder/lib$library.dylib"
  done
  mkdir -p "$1"
  local file folders=("${@:2}")
  for file in "lib$library".{a,dylib}; do
    "$(llvm-config --bindir)/llvm-lipo" -create "${folders[@]/%//$file}" -output "$1/$file"
  done
}

# Android's own kit links against stubs of the system's libraries. This makes its own, from a list.
link_android() {
  local lld list=packaging/android-imports.txt system stubs=()
  lld=("$(rust_tools)/rust-lld" -flavor gnu -shared)
  for system in libc libdl; do
    awk -v library=$system '$1 == library { for (i = 3; i <= NF; i++)
      printf "define void @%s() { ret void }\n", $i }' $list |
      "$(rust_tools)/llc" -mtriple=aarch64-linux-android -filetype=obj -o "$work/$system.o"
    awk -v library=$system '$1 == library { for (i = 3; i <= NF; i++) names[$2] = names[$2] $i "; " }
      END { for (version in names) print version " { " names[version] "};" }' $list | sort >"$work/$system.map"
    "${lld[@]}" -soname $system.so --version-script="$work/$system.map" "$work/$system.o" -o "$work/$system.so"
    stubs+=("$work/$system.so")
  done
  elf_options >"$work/options"
  "${lld[@]}" "@$work/options" -z max-page-size=16384 -z common-page-size=16384 --fix-cortex-a53-843419 \
    "$1/libsurefoot.a" "${stubs[@]}" -o "$1/libsurefoot.so" ||
    fail "If a symbol is undefined, find it in Android's C library and add it to $list."
}
