# shellcheck shell=bash
# Sourced by scripts/package: writes archives that say nothing of who made them, or when.

# Gives all in a folder plain modes, and the time of the last commit.
normalise() {
  chmod -R u+w,go-w,a+rX "$1"
  find "$1" -exec touch --date="@${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}" {} +
}

# write_tar FOLDER ARCHIVE: the folder is the archive's root.
write_tar() {
  normalise "$1"
  tar --create --format=ustar --sort=name --owner=0 --group=0 --numeric-owner --directory="${1%/*}" "${1##*/}" |
    gzip --no-name >"$2"
}

# write_zip FOLDER ARCHIVE: what is in the folder is at the archive's root.
write_zip() {
  normalise "$1"
  rm -f "$2"
  (cd "$1" && find . -mindepth 1 -printf '%P\n' | LC_ALL=C sort | TZ=UTC zip -q -X "$2" -@)
}

# copy_tracked FROM TO PATHSPEC...: leaves out what builds and editors have dropped there.
copy_tracked() {
  mkdir -p "$2"
  (cd "$1" && git ls-files -z -- "${@:3}" | xargs -0 cp --parents --target-directory="$2")
}
