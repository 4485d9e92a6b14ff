# Run "purvey provision" here, then "purvey down". It needs tofu, and makes only files in .azure/.
name: opentofu
infra:
  layers:
    - name: network
      provider: opentofu
      path: infra/network
      config:
        variables:
          subnets: [web, data]
    - name: inventory
      provider: dynamic
      path: infra/inventory
      dependsOn: [network]
      config:
        file: ".azure/${AZURE_ENV_NAME}/inventory.txt"
        network: "${NETWORK_NAME}"
        ranges: "${SUBNET_RANGES}"
