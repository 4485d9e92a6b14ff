import { type dynamic, PurveyError } from "@purvey/dynamic";
import type { ResourceManager } from "./resource-manager.ts";

/** A certificate of your own. Azure's CDN must be allowed to read the vault's secrets. */
export interface KeyVaultCertificate {
  subscriptionId: string;
  resourceGroupName: string;
  vaultName: string;
  secretName: string;
  /** Defaults to the latest. */
  secretVersion?: string;
}

export type Certificate = "managed" | "none" | KeyVaultCertificate;

/** The parts of Azure's description of a custom domain that matter here. */
export interface DomainProperties {
  hostName: string;
  customHttpsProvisioningState?: "Enabling" | "Enabled" | "Disabling" | "Disabled" | "Failed";
  customHttpsProvisioningSubstate?: string;
  customHttpsParameters?: { certificateSource: string; certificateSourceParameters: KeyVaultCertificate } | null;
}

/** It starts from what Azure says and not from state, so it also takes up the wait of a run that was interrupted. */
export async function setCertificate(
  azure: ResourceManager,
  id: string,
  wanted: Certificate,
  log: dynamic.Logger,
): Promise<void> {
  if (isSame(certificateOf(await settledDomain(azure, id, log)), wanted)) return;
  if (wanted === "none") await azure.run("POST", `${id}/disableCustomHttps`);
  else {
    log.info("Turning on HTTPS, which can take hours");
    await azure.run("POST", `${id}/enableCustomHttps`, httpsParameters(wanted));
  }
  const domain = await settledDomain(azure, id, log);
  if (isSame(certificateOf(domain), wanted)) return;
  const state = [domain.customHttpsProvisioningState, domain.customHttpsProvisioningSubstate].filter(Boolean);
  throw new PurveyError("cdn_https_failed", `HTTPS for ${domain.hostName} ended as ${state.join(", ")}.`, {
    suggestion: "Check the domain's CNAME record, or the CDN's access to the vault. The next provision tries again.",
  });
}

/** The certificate that a domain serves. One that is still on its way does not count. */
export function certificateOf({ customHttpsProvisioningState, customHttpsParameters }: DomainProperties): Certificate {
  if (customHttpsProvisioningState !== "Enabled") return "none";
  if (customHttpsParameters?.certificateSource !== "AzureKeyVault") return "managed";
  const { subscriptionId, resourceGroupName, vaultName, secretName, secretVersion } =
    customHttpsParameters.certificateSourceParameters;
  return { subscriptionId, resourceGroupName, vaultName, secretName, ...(secretVersion ? { secretVersion } : {}) };
}

/** Azure ignores case in names, and does not always return them as they were sent. */
export function isSame(a: Certificate | string, b: Certificate | string): boolean {
  const order = ["subscriptionId", "resourceGroupName", "vaultName", "secretName", "secretVersion"];
  return JSON.stringify(a, order).toLowerCase() === JSON.stringify(b, order).toLowerCase();
}

/** The work on a certificate can go on after the operation that asked for it has ended. */
async function settledDomain(azure: ResourceManager, id: string, log: dynamic.Logger): Promise<DomainProperties> {
  let reported: string | undefined;
  for (let attempt = 0; ; attempt++) {
    const domain = (await azure.get<{ properties: DomainProperties }>(id))?.properties;
    if (!domain) throw new PurveyError("resource_not_found", "The domain was deleted while HTTPS was being set up.");
    const state = domain.customHttpsProvisioningState;
    if (state !== "Enabling" && state !== "Disabling") return domain;
    const stage = domain.customHttpsProvisioningSubstate ?? state;
    if (stage !== reported) log.info(`Waiting for HTTPS: ${stage}`);
    reported = stage;
    await azure.pause(attempt);
  }
}

function httpsParameters(certificate: Exclude<Certificate, "none">): object {
  const protocol = { protocolType: "ServerNameIndication", minimumTlsVersion: "TLS12" };
  if (certificate === "managed") {
    const certificateSourceParameters = { typeName: "CdnCertificateSourceParameters", certificateType: "Dedicated" };
    return { ...protocol, certificateSource: "Cdn", certificateSourceParameters };
  }
  const rules = { typeName: "KeyVaultCertificateSourceParameters", updateRule: "NoAction", deleteRule: "NoAction" };
  return { ...protocol, certificateSource: "AzureKeyVault", certificateSourceParameters: { ...rules, ...certificate } };
}
