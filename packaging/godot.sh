# shellcheck shell=bash
# Sourced by scripts/package: builds the Godot addon's desktop libraries, and lays out its zip.

# pack_godot ZIP
pack_godot() {
  # The functions of compile.sh, link.sh and notices.sh read these.
  # shellcheck disable=SC2034
  local crate=bindings/godot library=surefoot_godot entry=surefoot_godot_init
  local addon=${work:?}/godot/addons/surefoot built=$work/godot-lib targets=(x86_64-unknown-linux-gnu)
  copy_tracked $crate/project/addons/surefoot "$addon" .
  mkdir "$addon/bin"
  if ${debug:?}; then
    compile_addon debug
    strip -o "$addon/bin/lib$library.so" "${CARGO_TARGET_DIR:-$crate/target}/debug/lib$library.so"
  else
    compile_release x86_64-unknown-linux-gnu "$built/linux/lib$library.a"
    if ${host:?}; then link_linux "$built/linux"; else link_old_linux "$built/linux" && link_godot_desktops; fi
    find "$built" -maxdepth 2 -regex '.*\.\(so\|dll\|dylib\)' -exec cp {} "$addon/bin" \;
  fi
  write_notices "$addon" "${targets[@]}"
  copy_tracked docs "$addon/manual" .
  touch "$addon/manual/.gdignore"
  write_zip "$work/godot" "$1"
}

link_godot_desktops() {
  targets+=(x86_64-pc-windows-gnu aarch64-apple-darwin x86_64-apple-darwin)
  compile_release x86_64-pc-windows-gnu "$built/windows/lib$library.a"
  link_windows "$built/windows"
  compile_release aarch64-apple-darwin "$built/macos/arm64/lib$library.a"
  compile_release x86_64-apple-darwin "$built/macos/x86_64/lib$library.a"
  link_macos "$built/macos" "$built"/macos/{arm64,x86_64}
}
