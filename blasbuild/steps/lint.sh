# shellcheck shell=bash
# The formatters, linters and type checker. Each one runs even when another has failed.

lint_build=$root/blasbuild/lint

# Every file outside hidden folders and build trees.
project_files() {
  echo "$root/.ci/run"
  find "$root" -mindepth 1 \
    -type d \( -name '.*' -o -exec test -e '{}/CMakeCache.txt' \; \) -prune -o -type f -print
}

# A header has no compile command of its own. Prints one source that reaches it, if any does.
source_including() {
  local path=${1#"$root"/} spellings=() includers
  # An include names the header by some tail of its path.
  while spellings+=(-e "#include \"$path\"" -e "#include <$path>") && [[ $path == */* ]]; do
    path=${path#*/}
  done
  includers=$(project_files | grep -E '\.(c|cpp|cu|h|hpp|cuh)$' | grep -vxF "$1" |
    xargs -d '\n' grep -lF "${spellings[@]}") || true
  [[ -n $includers ]] || return 0
  grep -m 1 -E '\.(c|cpp|cu)$' <<<"$includers" || source_including "${includers%%$'\n'*}"
}

clang_tidy() {
  # A build tree of its own, never compiled: clang cannot read g++'s precompiled headers.
  # Nor can it read CUDA's headers, so the CUDA sources get the shim's commands alone.
  configure "$lint_build" "${with_tests[@]}" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
    -DND4J_BUILD_CUDA=OFF || return
  # clang refuses this flag of g++'s.
  sed -i 's/ -fvect-cost-model=[a-z]*//' "$lint_build/compile_commands.json"
  # Highway parses a dispatch file once per instruction set, and one of them is enough here.
  local flags=(-DHWY_COMPILE_ONLY_STATIC)
  [[ $(uname -m) != x86_64 ]] || flags+=(-march=haswell -maes)
  # Largest first, so that no core is left with a long file at the end.
  stat --format '%s %n' "$@" | sort -rn | uniq | cut -d ' ' -f 2- |
    xargs -d '\n' -n 1 -P "$(nproc)" \
      clang-tidy -p "$lint_build" --quiet "${flags[@]/#/--extra-arg=}" 2>&1 |
    sed --unbuffered -E '/^[0-9]+ warnings? generated\.$/d'
}

ruff_check() { "$python" -m ruff check --quiet "$@"; }
ruff_format() { "$python" -m ruff format --quiet --diff "$@"; }
clang_format() { clang-format --dry-run --Werror "$@"; }
mypy() { env -C "$root" "$python" -m mypy --no-error-summary "$@"; }

# Its exit status is the number of errors modulo 256, so its report decides as well.
checkstyle() {
  command checkstyle -c "$root/bindings/java/checkstyle.xml" "$@" |
    awk '/^\[ERROR\]/ { print; failed = 1 } END { exit failed }'
}

# The steps share variables, so they are checked through the script that sources them.
shell_check() {
  env -C "$root" shellcheck --external-sources --check-sourced blasbuild/run .ci/run
}

# check TOOL [FILE...]
check() {
  (($# > 1)) || return 0
  local name=${1//_/-}
  say "$name on $(($# - 1)) file(s)"
  "$@" || failed+=("$name")
}

# lint [FILE...]
lint() {
  local file files=() failed=() headers=() sources=() pythons=() typed=() scripts=() javas=()
  for file; do
    [[ -f $file ]] || fail "lint: $file is not a file"
    files+=("$(realpath "$file")")
  done
  (($#)) || mapfile -t files < <(project_files | sort)

  for file in "${files[@]}"; do
    case ${file#"$root"/} in
      *.c | *.cpp | *.cu) sources+=("$file") ;;
      *.h | *.hpp | *.cuh) headers+=("$file") ;;
      *.sh | blasbuild/run | .ci/run) scripts+=("$file") ;;
      *.java) javas+=("$file") ;;
      *.py | *.pyi) pythons+=("$file") ;;&
      bindings/*.py | examples/*.py | bench/*.py | docs/*.py) typed+=("$file") ;;
    esac
  done

  check clang_format "${sources[@]}" "${headers[@]}"
  check ruff_format "${pythons[@]}"
  check ruff_check "${pythons[@]}"
  check mypy "${typed[@]}"
  check checkstyle "${javas[@]}"
  check shell_check "${scripts[@]}"
  if (($#)); then
    for file in "${headers[@]}"; do
      mapfile -t -O "${#sources[@]}" sources < <(source_including "$file")
    done
  fi
  check clang_tidy "${sources[@]}"

  ((${#failed[@]} == 0)) || fail "lint failed: ${failed[*]}"
  say "lint passed"
}
