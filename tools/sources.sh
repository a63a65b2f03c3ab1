# shellcheck shell=bash
# Sorts the project's files by language, into c_files, starlark_files, shell_files and workflow_files.

# find_sources [PATH...]: paths from the top of the checkout, which is the working directory.
find_sources() {
  local file
  c_files=() starlark_files=() shell_files=() workflow_files=()
  while IFS= read -r -d '' file; do
    [[ -f $file && ! -L $file ]] || continue
    case /$file in
      *.c | *.h | *.cc | *.hip) c_files+=("$file") ;;
      *.bzl | */BUILD | *.BUILD | */WORKSPACE | */MODULE.bazel) starlark_files+=("$file") ;;
      /examples/ci/*.yml) workflow_files+=("$file") ;;
      *.sh | *.bash) shell_files+=("$file") ;;
      *) [[ ! -x $file || $(head -n 1 "$file") != '#!'*sh ]] || shell_files+=("$file") ;;
    esac
  done < <(git ls-files -z --cached --others --exclude-standard -- "$@")
}
