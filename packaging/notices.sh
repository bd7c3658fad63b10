# shellcheck shell=bash
# Sourced by scripts/package: gathers our licences, and the notices of all that is linked.

# write_notices FOLDER TARGET...
write_notices() {
  local rust
  rust=$(rustc --print sysroot)
  mkdir -p "$1"
  {
    echo "Surefoot is under the MIT licence or the Apache License 2.0, as you choose."
    quote "MIT" LICENSE-MIT
    quote "Apache-2.0" LICENSE-APACHE
  } >"$1/LICENSE.md"
  [[ -f $rust/share/doc/rust/COPYRIGHT-library.html ]] ||
    fail "The Rust in $rust has no share/doc/rust/COPYRIGHT-library.html. Use one from rustup."
  cp "$rust/share/doc/rust/COPYRIGHT-library.html" "$1/Rust Notices.html"
  {
    printf '# Third party notices\n\nThe native libraries contain the software below.\n'
    crate_notices "$rust/share/doc/rust/licenses" "${@:2}"
    runtime_notices "$rust"
    [[ $* != *windows-gnu* ]] || mingw_notices
  } >"$1/Third Party Notices.md"
}

# quote TITLE FILE
quote() {
  printf '\n### %s\n\n~~~~~~\n%s\n~~~~~~\n' "$1" "$(tr -d '\r' <"$2")"
}

# linked_crates TARGET...: prints the name, version, licence, manifest and authors of each.
linked_crates() {
  local linked
  linked=$(cd "${crate:?}" && cargo tree --locked --edges normal,no-proc-macro --prefix none "${@/#/--target=}")
  cargo metadata --manifest-path "$crate/Cargo.toml" --locked --format-version 1 "${@/#/--filter-platform=}" |
    jq --raw-output --arg linked "$linked" '
    ($linked | split("\n") | map(split(" ")[:2] | join(" "))) as $names
    | .packages[] | select(.source and ("\(.name) v\(.version)" | IN($names[])))
    | [.name, .version, .license // "none", .manifest_path, (.authors | join(", ") | gsub(" <[^>]*>"; ""))] | @tsv'
}

# crate_notices STANDARD_TEXTS TARGET...
crate_notices() {
  local crates name release licence manifest authors files file hash
  local -A quoted_under
  crates=$(linked_crates "${@:2}")
  while IFS=$'\t' read -r name release licence manifest authors; do
    printf '\n## %s %s\n\nLicence: %s\n' "$name" "$release" "$licence"
    [[ -z $authors ]] || printf '\nAuthors: %s\n' "$authors"
    mapfile -t files < <(find "${manifest%/*}" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' | sort)
    if [[ ${#files[@]} -eq 0 ]]; then
      case $licence in
        MIT | "MIT OR"*) files=("$1/MIT.txt") ;;
        MPL-2.0) files=(/usr/share/common-licenses/MPL-2.0) ;;
        *) fail "$name has no licence file, and no text is known for \"$licence\"." ;;
      esac
      printf '\nIt has no licence file of its own, so this is the standard text.\n'
    fi
    [[ $licence != MPL-2.0 ]] || printf '\nIt is unchanged, and its source is the Rust crate of this name and version.\n'
    for file in "${files[@]}"; do
      hash=$(tr -d '[:space:]' <"$file" | sha256sum)
      if [[ ${quoted_under[$hash]:-} ]]; then
        printf '\n### %s\n\nThe same as under %s.\n' "${file##*/}" "${quoted_under[$hash]}"
      else
        quoted_under[$hash]=$name
        quote "${file##*/}" "$file"
      fi
    done
  done <<<"$crates"
}

# runtime_notices SYSROOT
runtime_notices() {
  local builtins=$1/lib/rustlib/src/rust/library/compiler-builtins/LICENSE.txt
  printf '\n## The Rust standard library %s\n\n' "$(rustc --version | cut -d' ' -f2)"
  echo "Licence: MIT OR Apache-2.0. Its notices, and those of its own crates, are in \"Rust Notices.html\"."
  quote "Its Unicode tables" "$1/share/doc/rust/licenses/Unicode-3.0.txt"
  if [[ -f $builtins ]]; then
    quote "compiler-builtins" "$builtins"
  else
    quote "compiler-builtins: MIT, and Apache-2.0 with this exception" "$1/share/doc/rust/licenses/LLVM-exception.txt"
  fi
}

mingw_notices() {
  printf '\n## The MinGW-w64 runtime\n\n'
  echo "${library:?}.dll contains its start-up code, and GCC's unwinder, under the GCC Runtime Library Exception 3.1."
  quote "MinGW-w64" /usr/share/doc/mingw-w64-common/copyright
}
