export { CdnCustomDomain, type CdnCustomDomainArgs } from "./cdn-custom-domain.ts";
export type { KeyVaultCertificate } from "./cdn-https.ts";
export { StaticWebsite, type StaticWebsiteArgs } from "./static-website.ts";
