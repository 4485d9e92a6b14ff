import { PurveyError } from "@purvey/base";
import { colors } from "./colors.ts";

/** What the user reads when a command fails. Anything but a PurveyError is a failure that nobody foresaw. */
export function failureText(error: unknown, debug: boolean): string {
  const { message, suggestion, links } = PurveyError.from(error);
  const bug = `This is a bug in Purvey. Please report it, with ${debug ? "this output" : "the output of --debug"}.`;
  const lines = [
    `${colors.red(colors.bold("ERROR:"))} ${message}`,
    PurveyError.is(error) ? suggestion && `${colors.bold("Suggestion:")} ${suggestion}` : bug,
    ...links.map(({ title, url }) => `  ${title ? `${title}: ` : ""}${colors.cyan(url)}`),
    debug && colors.dim(stacksOf(error).join("\nCaused by: ")),
  ];
  return lines.filter(Boolean).join("\n");
}

/** With `-o json`, azd's last line on stderr for a failure that comes with advice. */
export function failureRecord(error: unknown): object | undefined {
  if (!PurveyError.is(error)) return undefined;
  const { message, suggestion, links } = error;
  if (!suggestion && links.length === 0) return undefined;
  return { error: message, message, suggestion, links: links.length > 0 ? links : undefined };
}

function stacksOf(error: unknown): string[] {
  const chain = new Set([error]);
  for (const link of chain) if (link instanceof Error && link.cause !== undefined) chain.add(link.cause);
  return [...chain].map((link) => {
    const code = PurveyError.is(link) ? `[${link.code}] ` : "";
    return link instanceof Error ? `${code}${link.stack}` : PurveyError.from(link).message;
  });
}
