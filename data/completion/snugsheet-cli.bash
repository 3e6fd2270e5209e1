# shellcheck shell=bash
# The words come from --help, so that they follow the tables of settings, targets and textures.

_snugsheet_cli_section() {
    sed -n "/^$1/,/^\$/s/^  \([^ ]*\).*/\1/p"
}

_snugsheet_cli() {
    local word=$2 before=$3 help words
    help=$(LC_ALL=C "$1" --help)
    if ((COMP_CWORD == 1)); then
        words=$(sed -n 's/^snugsheet-cli \([a-z]*\).*/\1/p' <<<"$help")
    elif [[ $before == --target ]]; then
        words=$(_snugsheet_cli_section Targets <<<"$help")
    elif [[ $before == --texture ]]; then
        words="auto $(_snugsheet_cli_section Textures <<<"$help")"
    elif [[ $word == -* ]]; then
        words=$(LC_ALL=C "$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -nE 's/^  (-., )?--\[no-\]([a-z-]+).*/--\2 --no-\2/p; s/^  (-., )?(--[a-z-]+).*/\2/p')
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        words=$(sed -nE "s/^  $before ([a-z-]+([|,][a-z-]+)+).*/\1/p" <<<"$help" | tr '|,' '  ')
    fi
    local listed=${word%"${word##*,}"}
    mapfile -t COMPREPLY < <(compgen -P "$listed" -W "${words:-}" -- "${word##*,}")
}

complete -o default -F _snugsheet_cli snugsheet-cli
