type ResourceType = readonly [name: string, displayName: string, azureType: string, ...kinds: string[]];

/** The types that azd offers under `resources`. */
export const resourceTypes: readonly ResourceType[] = [
  ["db.redis", "Redis", "Microsoft.Cache/redis"],
  ["db.postgres", "PostgreSQL", "Microsoft.DBforPostgreSQL/flexibleServers/databases"],
  ["db.mysql", "MySQL", "Microsoft.DBforMySQL/flexibleServers/databases"],
  ["db.mongo", "MongoDB", "Microsoft.DocumentDB/databaseAccounts/mongodbDatabases", "MongoDB"],
  ["db.cosmos", "CosmosDB", "Microsoft.DocumentDB/databaseAccounts/sqlDatabases", "GlobalDocumentDB"],
  ["host.appservice", "App Service", "Microsoft.Web/sites", "app", "app,linux"],
  ["host.containerapp", "Container App", "Microsoft.App/containerApps"],
  ["ai.openai.model", "Open AI Model", "Microsoft.CognitiveServices/accounts/deployments"],
  ["messaging.eventhubs", "Event Hubs", "Microsoft.EventHub/namespaces"],
  ["messaging.servicebus", "Service Bus", "Microsoft.ServiceBus/namespaces"],
  ["storage", "Storage Account", "Microsoft.Storage/storageAccounts"],
  ["ai.project", "Foundry", "Microsoft.CognitiveServices/accounts/projects"],
  ["ai.search", "AI Search", "Microsoft.Search/searchServices"],
  ["keyvault", "Key Vault", "Microsoft.KeyVault/vaults"],
];
