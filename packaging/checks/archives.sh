# shellcheck shell=bash
# Sourced by scripts/test-release: checks what is in the unpacked archives.

# check_archives PLATFORM...
check_archives() {
  same "the SDK's platforms" "$(printf '%s\n' "$@")" "$(ls "${sdk:?}/lib")"
  same "the number of plugins" $# "$(find "${unity:?}/Plugins" -type f ! -name '*.meta' | wc -l)"
  same "what the zip lacks" "package.json package.json.meta" \
    "$(diff -rq "$unity" "${assets:?}/Surefoot" | sed 's/^Only in .*package: //' | xargs)"
  [[ ! -e $unity/DotNet~ ]] || fail "the Unity package has the .NET projects"
  diff -r bindings/csharp/Runtime "$unity/Runtime"
  check_metas "$unity"
  check_metas "$assets"
  local platform
  for platform in "$@"; do check_plugin "$platform"; done
  check_notices "$unity"
  check_notices "$sdk"
  check_versions
}

# Unity leaves out a file of a package that has no .meta, and complains of a .meta that has no file.
check_metas() {
  local seen guids
  seen=$(find "$1" -mindepth 1 \( -name '*~' -o -name '.*' \) -prune -o -print | sort)
  same "the .meta files in $1" "$(sed '/\.meta$/d; s/$/.meta/' <<<"$seen" | sort)" "$(grep '\.meta$' <<<"$seen")"
  guids=$(find "$1" -name '*.meta' -exec grep -hE '^guid: [0-9a-f]{32}$' {} + | sort -u)
  same "the number of distinct GUIDs in $1" "$(find "$1" -name '*.meta' | wc -l)" "$(wc -l <<<"$guids")"
}

check_plugin() {
  local path enabled
  case $1 in
    android-arm64) path=Android/arm64-v8a/libsurefoot.so enabled="Android ARM64" ;;
    ios-arm64) path=iOS/libsurefoot.a enabled="iOS AnyCPU" ;;
    linux-x64) path=Linux/x86_64/libsurefoot.so enabled="Editor x86_64 Linux Linux64 x86_64" ;;
    macos) path=macOS/libsurefoot.dylib enabled="Editor AnyCPU OSX OSXUniversal AnyCPU" ;;
    web) path=WebGL/libsurefoot.a enabled=WebGL ;;
    windows-x64) path=Windows/x86_64/surefoot.dll enabled="Editor x86_64 Windows Win64 x86_64" ;;
  esac
  cmp "$unity/Plugins/$path" "$sdk/lib/$1/${path##*/}"
  scripts/install yq
  same "where $path is enabled" "$enabled" "$(yq --raw-output '[.PluginImporter.platformData[]
    | select(.second.enabled == 1) | .first[], (.second.settings | .CPU, .OS | values)] | join(" ")' \
    "$unity/Plugins/$path.meta")"
  # A project keeps its settings for a plugin by GUID, so one that has shipped may never change.
  [[ $1 != linux-x64 ]] || same "the GUID of $path" 7cbe1aaf84429a7849ea41855f38e636 "$(yq --raw-output .guid "$unity/Plugins/$path.meta")"
}

check_notices() {
  local notices="$1/Third Party Notices.md" name
  for name in "MIT License" "Apache License"; do
    grep -q "$name" "$1/LICENSE.md" || fail "$1/LICENSE.md lacks the $name"
  done
  [[ -s "$1/Rust Notices.html" ]] || fail "$1 lacks Rust's notices"
  # The manifest's own crates, and one that only another of them brings in.
  for name in $(sed -n '/^\[dependencies\]/,/^$/s/ = .*//p' Cargo.toml) crossbeam-deque; do
    grep -q "^## $name " "$notices" || fail "$notices lacks $name"
  done
  ! grep -E '^## (cbindgen|csbindgen|rapier2d) ' "$notices" || fail "$notices has a crate that is not linked"
  [[ ! -d $sdk/lib/windows-x64 ]] || grep -q '^## The MinGW-w64 runtime' "$notices" || fail "$notices lacks MinGW-w64"
}

# These repeat the version in Cargo.toml.
check_versions() {
  same "the version in package.json" "${version:?}" "$(jq --raw-output .version "$unity/package.json")"
  same "the version of the library in cli/Cargo.toml" "$version" \
    "$(sed -n 's/^surefoot = .*version = "\([^"]*\)".*/\1/p' cli/Cargo.toml)"
}
