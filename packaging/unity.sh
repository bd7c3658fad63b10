# shellcheck shell=bash
# Sourced by scripts/package: lays out the Unity package, with a .meta for each file that it adds.

# pack_unity TARBALL ZIP
pack_unity() {
  local package=${work:?}/package assets=$work/assets
  copy_tracked bindings/csharp "$package" 'Runtime*' 'Editor*' 'Samples~' 'package.json*' README.md.meta
  copy_tracked docs "$package/Documentation~" .
  cp packaging/unity-readme.md "$package/README.md"
  cp "$work"/legal/* "$package"

  #          platform      file              under Plugins      Unity's player             CPU    editor's OS
  add_plugin windows-x64   surefoot.dll      Windows/x86_64     "Standalone: Win64"        x86_64 Windows
  add_plugin linux-x64     libsurefoot.so    Linux/x86_64       "Standalone: Linux64"      x86_64 Linux
  add_plugin macos         libsurefoot.dylib macOS              "Standalone: OSXUniversal" AnyCPU OSX
  add_plugin ios-arm64     libsurefoot.a     iOS                "iPhone: iOS"              AnyCPU
  add_plugin android-arm64 libsurefoot.so    Android/arm64-v8a  "Android: Android"         ARM64
  add_plugin web           libsurefoot.a     WebGL              "WebGL: WebGL"

  local path
  while IFS= read -r path; do
    plain_meta "$path" "$package/$path" >"$package/$path.meta"
  done <<<"$(cd "$package" && find Plugins -type d && ls "$work/legal")"
  write_tar "$package" "$1"

  # The same GUIDs, so a project can change from one form to the other and keep its references.
  mkdir "$assets"
  mv "$package" "$assets/Surefoot"
  rm "$assets"/Surefoot/package.json{,.meta}
  plain_meta Surefoot "$assets/Surefoot" >"$assets/Surefoot.meta"
  write_zip "$assets" "$2"
}

# A GUID comes from the path alone, so it is the same in every release.
meta_head() {
  echo "fileFormatVersion: 2"
  echo "guid: $(printf 'com.surefoot.navigation/%s' "$1" | sha256sum | cut -c-32)"
}

# plain_meta PATH_IN_PACKAGE FILE: for a folder or a text.
plain_meta() {
  meta_head "$1"
  if [[ -d $2 ]]; then printf 'folderAsset: yes\nDefaultImporter:\n'; else echo "TextScriptImporter:"; fi
  echo "  externalObjects: {}"
}

# add_plugin PLATFORM FILE FOLDER PLAYER [CPU [EDITOR_OS]]: if that platform was built.
add_plugin() {
  [[ -d ${lib:?}/$1 ]] || return 0
  local path=Plugins/$3/$2 player=(${5:+"CPU: $5"})
  [[ $1 != android-* ]] || player+=("Is16KbAligned: true")
  install -D --mode=644 "$lib/$1/$2" "$package/$path"
  {
    meta_head "$path"
    echo "PluginImporter:"
    printf '  %s\n' "externalObjects: {}" "serializedVersion: 2" "iconMap: {}" "executionOrder: {}" \
      "defineConstraints: []" "isPreloaded: 0" "isOverridable: 1" "isExplicitlyReferenced: 0" \
      "validateReferences: 1" "platformData:"
    platform_entry "Any: " 0
    if [[ ${6:-} ]]; then
      platform_entry "Editor: Editor" 1 "CPU: $5" "DefaultValueInitialized: true" "OS: $6"
    else
      platform_entry "Editor: Editor" 0 "DefaultValueInitialized: true"
    fi
    platform_entry "$4" 1 "${player[@]}"
    # Unity itself names each desktop, even those that are off.
    local desktop
    for desktop in "Standalone: "{Linux64,OSXUniversal,Win,Win64}; do
      [[ $desktop == "$4" ]] || platform_entry "$desktop" 0 "CPU: None"
    done
  } >"$package/$path.meta"
}

# platform_entry PLATFORM ENABLED [SETTING...]
platform_entry() {
  printf '  - first:\n      %s\n    second:\n      enabled: %s\n      settings:' "$1" "$2"
  if [[ $# -eq 2 ]]; then echo " {}"; else echo && printf '        %s\n' "${@:3}"; fi
}
