import { PurveyError } from "@purvey/extension-host";
import { findProgram } from "@purvey/extension-host/process";

/** What sets OpenTofu and Terraform apart. */
export interface Tool {
  provider: string;
  program: string;
  title: string;
  /** The endings of a module's files. Of two files with one stem, the tool reads that with the earlier ending. */
  endings: readonly string[];
  installation: string;
}

export const openTofu: Tool = {
  provider: "opentofu",
  program: "tofu",
  title: "OpenTofu",
  endings: [".tofu", ".tf"],
  installation: "https://opentofu.org/docs/intro/install/",
};

export const terraform: Tool = {
  provider: "terraform",
  program: "terraform",
  title: "Terraform",
  endings: [".tf"],
  installation: "https://developer.hashicorp.com/terraform/install",
};

/** Both keep their state in the same file. */
export const providerNames: string[] = [openTofu.provider, terraform.provider];

/** Neither program stands in for the other, as one may write state that the other cannot read. */
export function findTool({ provider, program, title, installation }: Tool): string {
  const path = findProgram(program, process.env, process.platform);
  if (path) return path;
  throw new PurveyError("program_not_found", `The provider "${provider}" needs "${program}", which is not on PATH.`, {
    suggestion: `Install ${title}: ${installation}`,
    category: "dependency",
  });
}
