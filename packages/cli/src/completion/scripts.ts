import { didYouMean, listOf, PurveyError } from "@purvey/base";

// Each asks `purvey __complete`, so it stays right as commands and extensions come and go. With no answer, the shell
// completes file names.

const bash = `_purvey() {
  local current=\${COMP_WORDS[COMP_CWORD]} kind=word candidate description
  [[ $current == -* ]] && kind=flag
  COMPREPLY=()
  while IFS=$'\\t' read -r candidate description; do
    [[ $candidate == "$current"* ]] && COMPREPLY+=("$(printf %q "$candidate")")
  done < <(purvey __complete "$kind" "\${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)
  return 0
}
complete -o default -F _purvey purvey
`;

const zsh = `#compdef purvey
_purvey() {
  local kind=word
  local -a candidates
  [[ $PREFIX == -* ]] && kind=flag
  candidates=(\${(f)"$(purvey __complete $kind "\${(@Q)words[2,CURRENT-1]}" 2>/dev/null)"})
  candidates=(\${candidates/$'\\t'/:})
  if (( $#candidates )); then _describe purvey candidates; else _files; fi
}
if [[ $funcstack[1] == _purvey ]]; then _purvey "$@"; else compdef _purvey purvey; fi
`;

const fish = `function __purvey_candidates
  set -l kind word
  string match -q -- '-*' (commandline -ct); and set kind flag
  set -l words (commandline -opc)
  set -e words[1]
  set -l candidates (purvey __complete $kind $words 2>/dev/null)
  if set -q candidates[1]
    printf '%s\\n' $candidates
  else
    __fish_complete_path (commandline -ct)
  end
end
complete -c purvey -f -a '(__purvey_candidates)'
`;

const powershell = `Register-ArgumentCompleter -Native -CommandName purvey -ScriptBlock {
  param($current, $command, $cursor)
  $kind = if ($current.StartsWith('-')) { 'flag' } else { 'word' }
  $finished = $command.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor }
  $words = @($finished | ForEach-Object { $_.Extent.Text })
  purvey __complete $kind @words 2>$null | Where-Object { $_.StartsWith($current) } | ForEach-Object {
    $candidate, $description = $_ -split "\`t"
    [System.Management.Automation.CompletionResult]::new($candidate, $candidate, 'ParameterValue', $description)
  }
}
`;

const scripts = new Map(Object.entries({ bash, zsh, fish, powershell }));

export function completionScript(shell: string): string {
  const script = scripts.get(shell);
  if (script) return script;
  throw new PurveyError("invalid_usage", `There is no completion for the shell "${shell}".`, {
    suggestion: `${didYouMean(shell, scripts.keys())}Name ${listOf(scripts.keys(), "or")}.`,
    category: "user",
  });
}
