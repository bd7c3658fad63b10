# shellcheck shell=bash
# Sourced by scripts/test-release: tries the Godot addon's zip in an empty project, and in a game exported from that.

# check_godot ZIP
check_godot() {
  local project=${work:?}/godot-project
  rm -rf "$project"
  unzip -q "$1" -d "$project"
  grep -q '^## godot-core ' "$project/addons/surefoot/Third Party Notices.md" || fail "the addon's notices lack gdext"
  same "the addon's version" "${version:?}" "$(cd bindings/godot && crate_version)"
  cp packaging/checks/godot/* "$project"
  import_project "$project"
  prints "arrived" timeout 2m godot --headless --no-header --fixed-fps 60 --path "$project"

  if [[ ! -x ${tools:?}/godot/usr/bin/godot-template-release || $(command -v godot) != "$tools"/* ]]; then
    echo "skipped: the export, which needs the Godot of scripts/install-godot"
    return
  fi
  ln -s "$tools/godot/usr/bin/godot-template-release" "$project/template"
  mkdir -p "$work/godot-game"
  godot --headless --path "$project" --export-release Linux "$work/godot-game/game" >/dev/null
  rm -r "$project"
  prints "arrived" timeout 2m "$work/godot-game/game" --headless --no-header --fixed-fps 60
}
